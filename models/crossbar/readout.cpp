#include <algorithm>
#include <cmath>

#include <coinsim/models/crossbar/arithmetic/activation_kernel.hpp>
#include <coinsim/models/crossbar/readout.hpp>

namespace coinsim {
namespace {

/// Shifts each digit's sums to their place, and adds all parts into the first.
void add_parts(const Tiling& tiling, const ColumnSums& sums) {
    if (sums.parts == 1) {
        return;
    }
    parallel_by_size(
        sums.vectors, sums.parts * sums.stride, [&](std::size_t begin, std::size_t end) {
            for (std::size_t part = 1; part < sums.parts; ++part) {
                const auto place =
                    static_cast<float>(1 << (part / tiling.segments() * tiling.digit_bits()));
                add_scaled(sums.vector(part, begin), place, sums.vector(0, begin),
                           (end - begin) * sums.stride);
            }
        });
}

void account_accumulators(Ledger& ledger, const Tiling& tiling, double vectors) {
    const auto columns = static_cast<double>(tiling.layer.columns);
    const auto tiles = static_cast<double>(tiling.row_tiles());
    ledger.charge("readout", "shift and add", "int32_add_j", vectors * tiling.tile_sums());
    ledger.charge("readout", "partial sums", "int32_add_j", vectors * columns * (tiles - 1));
    ledger.occupy("readout", "accumulators", "full_adder_area_m2", 32 * columns * (2 * tiles - 1));
}

std::size_t rows_in_tile(const Tiling& tiling) {
    return tiling.synapse_rows_per_tile() * tiling.layer.coins_per_synapse;
}

/// One successive-approximation ADC for each column of a tile: b (0.00653 rows + 0.64) ns, as
/// ZigZag fits it at 28 nm.
StageTiming adc_timing(const Tiling& tiling, const Clock& clock) {
    const double seconds = tiling.design.readout.adc_bits *
                           (0.00653 * static_cast<double>(rows_in_tile(tiling)) + 0.64) * 1e-9;
    const std::uint64_t cycles =
        clock.cycles_covering(seconds) * tiling.design.input_bits * tiling.layer.uses;
    return {cycles + ceil_log2(tiling.row_tiles()), cycles};
}

}  // namespace

DigitalReadout::DigitalReadout(const sc_core::sc_module_name& name, const Clock& clock,
                               const Tiling& tiling)
    : PipelineStage(
          name, clock,
          {ceil_log2(rows_in_tile(tiling)) + ceil_log2(tiling.row_tiles()), tiling.layer.uses}),
      tiling_(tiling) {}

void DigitalReadout::process(Block& block) {
    add_parts(tiling_, block.sums);
}

/// A tree that counts n bits has about n full adders.
void DigitalReadout::account(Ledger& ledger) const {
    const double vectors = items() * static_cast<double>(tiling_.layer.uses);
    ledger.charge("readout", "adder tree", "full_adder_j", vectors * tiling_.cell_reads());
    ledger.occupy("readout", "adder trees", "full_adder_area_m2",
                  tiling_.cells() * tiling_.layer.weight_bits);
    account_accumulators(ledger, tiling_, vectors);
}

AnalogReadout::AnalogReadout(const sc_core::sc_module_name& name, const Clock& clock,
                             const Tiling& tiling, const RandomStream& noise)
    : PipelineStage(name, clock, adc_timing(tiling, clock)), tiling_(tiling), noise_(noise) {}

void AnalogReadout::process(Block& block) {
    const SampledLayer& layer = tiling_.layer;
    const ColumnSums& sums = block.sums;
    const std::optional<float> range = layer.ranges.adc_range;
    clipped_.assign(block.items(), 0);
    parallel_by_size(
        block.items(), layer.uses * sums.parts * sums.stride,
        [&](std::size_t begin, std::size_t end) {
            for (std::size_t vector = begin * layer.uses; vector < end * layer.uses; ++vector) {
                add_noise(block, vector);
                for (std::size_t part = 0; part < sums.parts && range; ++part) {
                    clipped_[vector / layer.uses] += convert(
                        sums.vector(part, vector), layer.columns, *range / levels(), levels());
                }
            }
        });
    for (std::size_t line = 0; line < sums.parts * sums.vectors && !range; ++line) {
        range_.observe({sums.vector(0, line), layer.columns});
    }
    add_parts(tiling_, sums);
}

/// Each driven cell and its reference add noise of σ G_on, and the signal is G_on − G_off.
void AnalogReadout::add_noise(const Block& block, std::size_t vector) const {
    const SampledLayer& layer = tiling_.layer;
    const ReadoutDesign& design = tiling_.design.readout;
    if (design.read_noise == 0) {
        return;
    }
    const double per_cell = design.read_noise * layer.full_weight() / (1 - 1 / design.on_off_ratio);
    const std::size_t item = vector / layer.uses;
    const std::size_t use = vector % layer.uses;
    const std::size_t source = block.row_of(item, block.codes.per_sample) * layer.uses + use;
    const std::size_t stride = block.sums.stride;
    thread_local std::vector<float> noise;
    noise.resize(block.sums.parts * stride);
    noise_.child(block.first_input + item / block.samples)
        .gaussians(block.first_sample + item % block.samples, use * noise.size(), noise);
    for (std::size_t part = 0; part < block.sums.parts; ++part) {
        const std::int16_t* bits = block.codes.vector(part / tiling_.segments(), source);
        const std::size_t first = part % tiling_.segments() * tiling_.segment_rows();
        const std::size_t rows = std::min(tiling_.segment_rows(), layer.rows - first);
        const std::size_t driven =
            (rows - std::count(bits + first, bits + first + rows, 0)) * layer.coins_per_synapse;
        const auto deviation =
            static_cast<float>(per_cell * std::sqrt(2.0 * static_cast<double>(driven)));
        add_scaled(&noise[part * stride], deviation, block.sums.vector(part, vector), stride);
    }
}

void AnalogReadout::retire(const Block& block) {
    if (!block.count_only) {
        clipped_total_ += block.sum_live(clipped_, true);
    }
}

Clipping AnalogReadout::clipping() const {
    return {static_cast<double>(clipped_total_),
            items() * static_cast<double>(tiling_.layer.uses) * tiling_.tile_sums()};
}

void AnalogReadout::account(Ledger& ledger) const {
    const double vectors = items() * static_cast<double>(tiling_.layer.uses);
    const double conversions = vectors * tiling_.tile_sums();
    const int bits = tiling_.design.readout.adc_bits;
    ledger.charge("readout", "ADC steps", "adc_step_j", conversions * bits);
    ledger.charge("readout", "ADC capacitors", "adc_capacitor_j", conversions * std::pow(4, bits));
    ledger.occupy("readout", "ADCs", "adc_area_m2",
                  static_cast<double>(tiling_.row_tiles() * tiling_.layer.columns));
    account_accumulators(ledger, tiling_, vectors);
}

}  // namespace coinsim
