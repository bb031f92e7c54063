// A device's temperature over time: a set point, a ramp or a recorded profile.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include <coinsim/core/parameters.hpp>

namespace coinsim {

class TemperatureCourse {
public:
    void declare(Parameters& parameters);
    /// Reads the profile. A ramp with no set point starts at `nominal_kelvin`.
    void prepare(double nominal_kelvin);

    /// Throws InputError once a ramp has left the range of 1 to 1000 K.
    double kelvin_at(double time_s) const;
    /// The time in which the temperature changes by at most a hundredth of a kelvin.
    double step_s() const { return step_s_; }
    /// Those that the course is known to visit.
    const std::vector<double>& kelvins() const { return kelvins_; }

private:
    void read_profile(const std::filesystem::path& file);

    std::optional<double> kelvin_;
    std::optional<double> ramp_k_per_s_;
    std::optional<std::filesystem::path> profile_;
    std::vector<double> times_s_;
    std::vector<double> kelvins_;
    double step_s_ = 0;
};

}  // namespace coinsim
