#include <algorithm>
#include <cmath>

#include <coinsim/models/crossbar/row_driver.hpp>

namespace coinsim {

namespace {

/// Vectors that lie one after another are the patches of a window one pixel wide.
Window window_of(const SampledLayer& layer) {
    return layer.window.value_or(
        Window{.x = {.length = layer.uses, .positions = layer.uses}, .channels = layer.rows});
}

/// A run of values that lie together is one tap, or a line of taps if the window is not dilated.
std::vector<VectorPiece> pieces_of(const Window& window) {
    const std::vector<std::size_t> entries = window.entry_offsets(window.channels);
    const std::size_t run = window.channels * (window.x.dilation == 1 ? window.x.taps : 1);
    std::vector<VectorPiece> pieces;
    for (std::size_t row = 0; row < entries.size(); row += pieces.back().rows) {
        pieces.push_back({entries[row], std::min(piece_rows, run - row % run)});
    }
    return pieces;
}

}  // namespace

RowDriver::RowDriver(const sc_core::sc_module_name& name, const Clock& clock, const Tiling& tiling)
    : PipelineStage(name, clock, {1, tiling.layer.uses}),
      tiling_(tiling),
      window_(window_of(tiling.layer)),
      vector_starts_(window_.patch_starts(1)),
      pieces_(pieces_of(window_)) {}

void RowDriver::process(Block& block) {
    const SampledLayer& layer = tiling_.layer;
    const Tensor& input = block.tensors[layer.input];
    const std::size_t count = input.per_sample ? block.items() : block.inputs;
    RowCodes& codes = block.codes;
    codes.digits = tiling_.digits();
    codes.digit_bits = tiling_.digit_bits();
    codes.per_sample = input.per_sample;
    codes.resize(count * layer.uses, layer.rows - pieces_.back().rows + piece_rows);
    codes.step = layer.ranges.input_step ? *layer.ranges.input_step : measure_step(input, count);

    std::vector<float> gain(codes.stride);
    for (std::size_t row = 0; row < layer.rows; ++row) {
        gain[row] = (layer.row_scale.empty() ? 1 : layer.row_scale[row]) / codes.step;
    }
    const Quantiser quantiser{.vector_starts = vector_starts_,
                              .pieces = pieces_,
                              .gain = gain.data(),
                              .levels = levels(),
                              .digits = codes.digits,
                              .digit_bits = codes.digit_bits,
                              .digit_stride = codes.vectors * codes.stride,
                              .vector_stride = codes.stride};
    clipped_.resize(count);
    parallel_by_size(count, layer.uses * layer.rows, [&](std::size_t begin, std::size_t end) {
        for (std::size_t item = begin; item < end; ++item) {
            clipped_[item] =
                quantise(quantiser, padded(input, item), codes.vector(0, item * layer.uses));
        }
    });
}

/// It lasts until the thread's next call.
const float* RowDriver::padded(const Tensor& input, std::size_t item) const {
    thread_local Scratch<float> room;
    return window_.pad(input.values + item * input.width, 1, 0.0F, room);
}

/// During calibration each block gets a step that clips nothing that is measured. In a large
/// image the samples take turns, and each measures its share of the positions.
float RowDriver::measure_step(const Tensor& input, std::size_t count) {
    const SampledLayer& layer = tiling_.layer;
    const std::size_t skip =
        input.per_sample && layer.uses > 16 && layer.uses * layer.rows > 16384 ? 11 : 1;
    const std::vector<std::size_t> entries = window_.entry_offsets(window_.channels);
    std::vector<float> scaled(layer.rows);
    float largest = 1e-20F;
    for (std::size_t item = 0; item < count; ++item) {
        const float* image = padded(input, item);
        for (std::size_t use = items_measured_++ % skip; use < layer.uses; use += skip) {
            for (std::size_t row = 0; row < layer.rows; ++row) {
                const float value = image[vector_starts_[use] + entries[row]];
                scaled[row] = layer.row_scale.empty() ? value : value * layer.row_scale[row];
                largest = std::max(largest, std::abs(scaled[row]));
            }
            range_.observe(scaled);
        }
    }
    return largest / static_cast<float>(levels());
}

void RowDriver::retire(const Block& block) {
    if (!block.count_only) {
        clipped_total_ += block.sum_live(clipped_, block.tensors[tiling_.layer.input].per_sample);
    }
}

Clipping RowDriver::clipping() const {
    return {static_cast<double>(clipped_total_),
            items() * static_cast<double>(tiling_.layer.uses * tiling_.layer.rows)};
}

std::size_t RowDriver::bytes_per_item() const {
    return tiling_.digits() * tiling_.layer.uses * tiling_.layer.rows * sizeof(std::int16_t);
}

void RowDriver::account(Ledger& ledger) const {
    const SampledLayer& layer = tiling_.layer;
    const double vectors = items() * static_cast<double>(layer.uses);
    const double register_bits =
        static_cast<double>(layer.rows * tiling_.column_tiles()) * tiling_.design.input_bits;
    ledger.charge("row drivers", "drive", "row_drive_j", vectors * tiling_.cell_reads());
    ledger.charge("row drivers", "register read", "register_bit_j", vectors * register_bits);
    ledger.charge("scaling", "rows", "int8_multiply_j",
                  vectors * static_cast<double>(layer.row_scale.size()));
    ledger.occupy("row drivers", "registers", "sram_bit_area_m2", register_bits);
    ledger.occupy("scaling", "rows", "full_adder_area_m2",
                  64 * static_cast<double>(layer.row_scale.size()));
}

}  // namespace coinsim
