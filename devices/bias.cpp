#include <algorithm>
#include <cmath>

#include <coinsim/devices/bias.hpp>

namespace coinsim {

double round_to_level(double level, Rounding rounding, double uniform) {
    switch (rounding) {
        case Rounding::down:
            return std::floor(level);
        case Rounding::up:
            return std::ceil(level);
        case Rounding::stochastic:
            return std::floor(level + uniform);
        default:
            return std::rint(level);
    }
}

float BiasPrecision::programmed(float requested, float uniform) const {
    double probability = requested;
    if (bits) {
        const auto levels = static_cast<double>(1LL << *bits);
        probability = round_to_level(probability * levels, rounding, uniform) / levels;
    }
    return static_cast<float>(std::clamp(probability, min_probability, 1 - min_probability));
}

}  // namespace coinsim
