#include <algorithm>
#include <cmath>

#include <coinsim/models/crossbar/arithmetic/activation_kernel.hpp>
#include <coinsim/models/crossbar/row_driver.hpp>

namespace coinsim {

RowDriver::RowDriver(const sc_core::sc_module_name& name, const Clock& clock, const Tiling& tiling)
    : PipelineStage(name, clock, {1, tiling.layer.uses}), tiling_(tiling) {}

void RowDriver::process(Block& block) {
    const SampledLayer& layer = tiling_.layer;
    const Tensor& input = block.tensors[layer.input];
    const std::size_t count = input.per_sample ? block.items() : block.inputs;
    RowCodes& codes = block.codes;
    codes.digits = tiling_.digits();
    codes.digit_bits = tiling_.digit_bits();
    codes.per_sample = input.per_sample;
    codes.resize(count * layer.uses, layer.rows);
    codes.step = layer.ranges.input_step ? *layer.ranges.input_step : measure_step(input, count);

    std::vector<float> gain(codes.stride);
    for (std::size_t row = 0; row < layer.rows; ++row) {
        gain[row] = (layer.row_scale.empty() ? 1 : layer.row_scale[row]) / codes.step;
    }
    const Quantiser quantiser{gain.data(),  layer.rows,       levels(),
                              codes.digits, codes.digit_bits, codes.vectors * codes.stride};
    clipped_.assign(count, 0);
    const std::size_t run = ceil_div(4096, layer.rows);
    parallel_by_size(count, layer.uses * layer.rows, [&](std::size_t begin, std::size_t end) {
        for (std::size_t item = begin; item < end; ++item) {
            std::uint32_t clipped = 0;
            for (std::size_t first = 0; first < layer.uses; first += run) {
                const std::size_t last = std::min(first + run, layer.uses);
                const float* values =
                    vectors_of(input.values + item * input.width, first, last - first);
                for (std::size_t use = first; use < last; ++use, values += layer.rows) {
                    clipped +=
                        quantise(quantiser, values, codes.vector(0, item * layer.uses + use));
                }
            }
            clipped_[item] = clipped;
        }
    });
}

/// They last until the thread's next call.
const float* RowDriver::vectors_of(const float* input, std::size_t first, std::size_t count) const {
    const SampledLayer& layer = tiling_.layer;
    if (!layer.cut_patches) {
        return input + first * layer.rows;
    }
    thread_local Scratch<float> room;
    float* vectors = room.reserve(count * layer.rows);
    layer.cut_patches(input, first, count, vectors);
    return vectors;
}

/// During calibration each block gets a step that clips nothing that is measured. The patches of
/// a convolution overlap, so a share of them is enough.
float RowDriver::measure_step(const Tensor& input, std::size_t count) {
    const SampledLayer& layer = tiling_.layer;
    const std::size_t skip = layer.cut_patches && layer.uses > 16 ? 11 : 1;
    std::vector<float> scaled(layer.rows);
    float largest = 1e-20F;
    for (std::size_t item = 0; item < count; ++item) {
        for (std::size_t use = skip / 2; use < layer.uses; use += skip) {
            const float* values = vectors_of(input.values + item * input.width, use, 1);
            for (std::size_t row = 0; row < layer.rows; ++row) {
                scaled[row] =
                    layer.row_scale.empty() ? values[row] : values[row] * layer.row_scale[row];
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
