// Turns the test bench's counts into figures and tables.
#pragma once

#include <span>

#include <coinsim/devices/fit/stream_fit.hpp>
#include <coinsim/workloads/bitstream/bit_analyser.hpp>
#include <coinsim/workloads/outcome.hpp>

namespace coinsim {

struct BenchRecord {
    const ArrayCounts& counts;
    std::span<const double> requested;  ///< For each device.
    StreamFit fit;
    double bit_interval_s = 0;  ///< The mean time between two bits from one device.
};

void add_bench_figures(Outcome& outcome, const BenchRecord& record);
void add_bench_tables(Outcome& outcome, const BenchRecord& record);

/// Tests each device's sequence.
void add_nist_results(Outcome& outcome, const PackedBits& sequences);

}  // namespace coinsim
