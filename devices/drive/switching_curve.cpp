#include <algorithm>
#include <cmath>
#include <vector>

#include <coinsim/devices/drive/switching_curve.hpp>
#include <coinsim/devices/probability_kernel.hpp>

namespace coinsim {
namespace {

constexpr std::size_t curve_intervals = 2048;

}  // namespace

double curve_logit(double probability) {
    const double p = std::clamp(probability, curve_floor, 1 - curve_floor);
    return std::log(p / (1 - p));
}

/// The running maximum removes the rounding errors of a computed curve.
SwitchingCurve::SwitchingCurve(double lowest_drive, double highest_drive,
                               const std::function<double(double)>& logit_at_drive)
    : logit_(lowest_drive, highest_drive, curve_intervals,
             [&, highest = -HUGE_VAL](double drive) mutable {
                 return highest = std::max(highest, logit_at_drive(drive));
             }),
      drive_(logit_.inverse(curve_intervals)) {}

SwitchingCurve SwitchingCurve::between(const SwitchingCurve& from, const SwitchingCurve& to,
                                       double share) {
    return {std::min(from.logit_.lowest(), to.logit_.lowest()),
            std::max(from.logit_.highest(), to.logit_.highest()),
            [&](double drive) { return std::lerp(from.logit_(drive), to.logit_(drive), share); }};
}

double SwitchingCurve::probability(double drive) const {
    return 1 / (1 + std::exp(-logit_(drive)));
}

double SwitchingCurve::drive(double probability) const {
    return drive_(curve_logit(probability));
}

double SwitchingCurve::reach() const {
    return std::max(probability(logit_.lowest()), 1 - probability(logit_.highest()));
}

void SwitchingCurve::take_drives(std::span<float> probability) const {
    take_logits(probability);
    drive_.evaluate(probability);
}

void SwitchingCurve::take_probabilities(std::span<float> drives) const {
    logit_.evaluate(drives);
    take_sigmoids(drives);
}

void SwitchingCurve::add_to_drive(std::span<float> probability, std::span<const float> shift,
                                  float scale) const {
    std::vector<float> before(probability.begin(), probability.end());
    take_drives(before);
    std::vector<float> after = before;
    for (std::size_t i = 0; i < after.size(); ++i) {
        after[i] += scale * shift[i];
    }
    move_logits(probability, before, *this, after);
}

void SwitchingCurve::move_to(const SwitchingCurve& other, std::span<float> probability) const {
    if (&other != this) {
        std::vector<float> before(probability.begin(), probability.end());
        take_drives(before);
        std::vector<float> after = before;
        move_logits(probability, before, other, after);
    }
}

/// Works with the change of the logit, so that the error of the inverse table cancels.
void SwitchingCurve::move_logits(std::span<float> probability, std::span<float> before,
                                 const SwitchingCurve& other, std::span<float> after) const {
    logit_.evaluate(before);
    other.logit_.evaluate(after);
    std::ranges::transform(after, before, after.begin(), std::minus());
    shift_logits(probability, after, 1);
}

}  // namespace coinsim
