// The probability of a 1 against the voltage or current that drives a cell.
#pragma once

#include <functional>
#include <span>

#include <coinsim/devices/tabulated.hpp>

namespace coinsim {

/// No curve comes nearer to 0 or 1 than this.
inline constexpr double curve_floor = 1e-6;

/// ln(p / (1 − p)), with p kept `curve_floor` away from 0 and 1.
double curve_logit(double probability);

/// It never falls, and is flat beyond its range of drives. Arrays are whole rows of a patch.
class SwitchingCurve {
public:
    SwitchingCurve(double lowest_drive, double highest_drive,
                   const std::function<double(double)>& logit_at_drive);

    /// The curve whose logit lies this share of the way from `from` to `to` at every drive.
    static SwitchingCurve between(const SwitchingCurve& from, const SwitchingCurve& to,
                                  double share);

    double probability(double drive) const;
    double drive(double probability) const;
    /// How near the curve comes to both 0 and 1.
    double reach() const;

    /// In place.
    void take_drives(std::span<float> probability) const;
    void take_probabilities(std::span<float> drives) const;

    /// Adds scale × shift to the drive of each cell.
    void add_to_drive(std::span<float> probability, std::span<const float> shift,
                      float scale) const;
    /// Keeps each cell's drive, and puts it on another curve.
    void move_to(const SwitchingCurve& other, std::span<float> probability) const;

private:
    void move_logits(std::span<float> probability, std::span<float> before,
                     const SwitchingCurve& other, std::span<float> after) const;

    Tabulated logit_;
    Tabulated drive_;
};

}  // namespace coinsim
