// Decides what each column of a table of switching curves holds, from its heading or its place.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <coinsim/core/table_file.hpp>

namespace coinsim {

struct CurveColumns {
    std::size_t drive = 0;
    /// Several, if each is headed by its temperature.
    std::vector<std::size_t> outcomes;
    bool outcomes_are_counts = false;
    std::optional<std::size_t> trials;
    std::optional<std::size_t> temperature;
    std::vector<std::size_t> unused;
};

/// Throws InputError if the table has no drive and probability, or it is unclear which they are.
CurveColumns find_curve_columns(const TableFile& table);

bool names_a_drive(std::string_view heading);
bool names_a_current(std::string_view heading);
bool names_a_percentage(std::string_view heading);

/// The temperature in text such as "stt_295K" or "T = 4.2 K".
std::optional<double> kelvin_in(std::string_view text);

}  // namespace coinsim
