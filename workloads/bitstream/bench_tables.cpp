#include <cmath>
#include <functional>
#include <limits>

#include <coinsim/workloads/bitstream/correlations.hpp>
#include <coinsim/workloads/bitstream/scores.hpp>

namespace coinsim {
namespace {

/// `row(index)` gives one number for each of the columns.
Table table_of_rows(std::vector<Table::Column> columns, std::size_t rows,
                    const std::function<std::vector<double>(std::size_t)>& row) {
    for (std::size_t index = 0; index < rows; ++index) {
        const std::vector<double> values = row(index);
        for (std::size_t column = 0; column < columns.size(); ++column) {
            std::get<std::vector<double>>(columns[column].values).push_back(values[column]);
        }
    }
    return {std::move(columns), true};
}

Table device_table(const BenchRecord& record) {
    constexpr std::size_t most_devices = 256;
    const auto row = [&](std::size_t device) -> std::vector<double> {
        const StreamCounts& stream = record.counts.streams[device];
        const DecayingPart chain =
            StreamModel::matching(stream.variance(), stream.semivariance(0), record.fit.flips)
                .chain;
        return {
            static_cast<double>(device), record.requested[device], stream.mean(),
            std::sqrt(std::max(chain.variance_of_mean(record.fit.flips), 0.0)),
            chain.variance > 0 ? chain.correlation() : std::numeric_limits<double>::quiet_NaN()};
    };
    return table_of_rows(
        {{"device"}, {"requested"}, {"probability"}, {"standard_error"}, {"autocorrelation"}},
        std::min(record.requested.size(), most_devices), row);
}

Table lag_table(const StreamFit& fit) {
    const auto row = [&](std::size_t index) -> std::vector<double> {
        const LagPoint& point = fit.lags[index];
        return {point.lag, point.measured, point.standard_error, point.fitted};
    };
    return table_of_rows({{"lag"}, {"autocorrelation"}, {"standard_error"}, {"fitted"}},
                         fit.lags.size(), row);
}

Table pair_table(const ArrayCounts& counts) {
    const auto row = [&](std::size_t index) -> std::vector<double> {
        const PairCount& pair = counts.matrix[index];
        return {static_cast<double>(pair.first), static_cast<double>(pair.second),
                pair_correlation(counts, {&pair, 1})
                    .value_or(std::numeric_limits<double>::quiet_NaN())};
    };
    return table_of_rows({{"first"}, {"second"}, {"correlation"}}, counts.matrix.size(), row);
}

Table window_table(const BenchRecord& record) {
    const ArrayCounts& counts = record.counts;
    const auto row = [&](std::size_t window) -> std::vector<double> {
        const auto first = static_cast<double>(window * counts.window_flips);
        const bool is_last = window + 1 == counts.array_windows.size();
        const double flips = is_last ? record.fit.flips - first : counts.window_flips;
        return {(first + flips / 2) * record.bit_interval_s, flips,
                counts.array_windows[window] / flips / record.fit.devices,
                counts.first_device_windows[window] / flips};
    };
    return table_of_rows({{"time_s", "s"}, {"flips"}, {"all_devices"}, {"first_device"}},
                         counts.array_windows.size(), row);
}

Table allan_table(const BenchRecord& record) {
    const auto row = [&](std::size_t index) -> std::vector<double> {
        const AllanPoint& point = record.fit.allan[index];
        return {point.block_flips * record.bit_interval_s, std::sqrt(point.measured),
                std::sqrt(point.without_drift), std::sqrt(point.fitted)};
    };
    return table_of_rows({{"averaging_time_s", "s"}, {"deviation"}, {"without_drift"}, {"fitted"}},
                         record.fit.allan.size(), row);
}

}  // namespace

void add_bench_tables(Outcome& outcome, const BenchRecord& record) {
    outcome.tables["devices"] = device_table(record);
    outcome.tables["autocorrelation"] = lag_table(record.fit);
    outcome.tables["cross_correlation"] = pair_table(record.counts);
    outcome.tables["windows"] = window_table(record);
    outcome.tables["allan"] = allan_table(record);
    std::vector<double> means;
    means.reserve(record.counts.streams.size());
    for (const StreamCounts& stream : record.counts.streams) {
        means.push_back(stream.mean());
    }
    outcome.arrays["probabilities"] = {{means.size()}, std::move(means)};
}

}  // namespace coinsim
