// What to fit, and the facts of the measurement that its files may not hold.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <coinsim/core/parameters.hpp>

namespace coinsim {

struct FitRequest {
    /// Whether keys are spelt as in JSON, pulse_width_s, or as options, --pulse-width-s.
    enum class Spelling { keys, options };

    std::vector<std::filesystem::path> files;

    /// These two hold one value for all files of curves, or one for each.
    std::vector<double> temperature_k;
    std::vector<std::uint64_t> trials;
    std::optional<std::string> drive_unit;
    bool percent = false;
    std::optional<double> pulse_width_s;
    std::optional<double> resistance_ohm;
    std::optional<double> reset_energy_j;

    std::optional<double> period_s;
    std::optional<double> probability;
    std::optional<std::string> column;

    void declare(Parameters& parameters, Spelling spelling = Spelling::keys);

    /// Throws InputError if something is given that files of these kinds leave unused.
    void require_all_used(std::size_t curve_files, bool has_streams) const;
};

}  // namespace coinsim
