#include <algorithm>
#include <cmath>

#include <coinsim/devices/probability_kernel.hpp>
#include <coinsim/devices/tabulated.hpp>

namespace coinsim {

Tabulated::Tabulated(double lowest, double highest, std::size_t intervals,
                     const std::function<double(double)>& function)
    : lowest_(lowest),
      highest_(highest),
      density_(static_cast<double>(intervals) / (highest - lowest)),
      samples_(intervals + 1) {
    for (std::size_t i = 0; i <= intervals; ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(intervals);
        samples_[i] = static_cast<float>(function(std::lerp(lowest, highest, share)));
    }
}

double Tabulated::operator()(double x) const {
    const double place = (std::clamp(x, lowest_, highest_) - lowest_) * density_;
    const std::size_t left = std::min(static_cast<std::size_t>(place), samples_.size() - 2);
    return samples_[left] +
           (place - static_cast<double>(left)) * (samples_[left + 1] - samples_[left]);
}

void Tabulated::evaluate(std::span<float> x) const {
    interpolate(samples_, static_cast<float>(lowest_), static_cast<float>(density_), x);
}

/// Where the function is flat at an end, the inverse takes the inner edge.
Tabulated Tabulated::inverse(std::size_t intervals) const {
    const auto begin = std::ranges::upper_bound(samples_, samples_.front()) - 1;
    const auto end = std::ranges::lower_bound(samples_, samples_.back()) + 1;
    const std::vector<double> values(begin, end);
    std::vector<double> places;
    for (auto sample = begin; sample != end; ++sample) {
        places.push_back(lowest_ + static_cast<double>(sample - samples_.begin()) / density_);
    }
    return {values.front(), values.back(), intervals,
            [&](double value) { return interpolate_points(values, places, value); }};
}

double interpolate_points(std::span<const double> x, std::span<const double> y, double at) {
    const auto right = static_cast<std::size_t>(std::ranges::upper_bound(x, at) - x.begin());
    if (right == 0 || right == x.size()) {
        return right == 0 ? y.front() : y.back();
    }
    return std::lerp(y[right - 1], y[right], (at - x[right - 1]) / (x[right] - x[right - 1]));
}

}  // namespace coinsim
