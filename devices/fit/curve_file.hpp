// Reads the switching curves in one table, in SI units, and notes where each fact came from.
#pragma once

#include <string>
#include <vector>

#include <coinsim/core/table_file.hpp>
#include <coinsim/devices/fit/curve.hpp>
#include <coinsim/devices/fit/request.hpp>

namespace coinsim {

/// `index` counts the request's files of curves. There is one curve for each temperature. What the
/// user should know is added to `notes`.
std::vector<MeasuredCurve> read_curves(const TableFile& table, const FitRequest& request,
                                       std::size_t index, std::vector<std::string>& notes);

}  // namespace coinsim
