// Reads the files of a fit, and tells switching curves from bitstreams by what they hold.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <coinsim/core/bits/stream_counts.hpp>
#include <coinsim/devices/fit/curve.hpp>
#include <coinsim/devices/fit/request.hpp>

namespace coinsim {

struct Measurements {
    std::vector<MeasuredCurve> curves;
    std::vector<StreamCounts> streams;  ///< Each is taken to come from a device of its own.
    std::optional<double> period_s;     ///< From the request or a column of times.
    std::vector<std::string> notes;
};

Measurements read_measurements(const FitRequest& request);

}  // namespace coinsim
