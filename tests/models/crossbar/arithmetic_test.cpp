#include <cmath>
#include <mutex>
#include <set>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <coinsim/devices/coin_field.hpp>

#include "chip.hpp"
#include "support/simd.hpp"

namespace coinsim {
namespace {

using Rows = std::multiset<std::vector<float>>;

/// The outputs of a chip's one layer, for every item, in no order.
Rows outputs_of(test::Chip chip) {
    Rows rows;
    std::mutex mutex;
    const auto record = [&](auto inputs, std::size_t /*items*/, std::span<float> output) {
        const std::scoped_lock lock(mutex);
        rows.emplace(inputs[0].begin(), inputs[0].end());
        std::ranges::copy(inputs[0], output.begin());
    };
    chip.plan.steps.emplace_back(DigitalStep{{1}, 2, chip.rules.outputs.size(), {}, record});
    chip.run();
    return rows;
}

/// bits[flip][physical row][column], or bits[flip][row], as the chip's own coins fall.
std::vector<std::uint8_t> coins_of(const test::Chip& chip, const SampledLayer& layer,
                                   std::size_t flips) {
    ArrayShape shape{1, layer.rows};
    std::vector<float> probability = layer.probability;
    if (layer.placement == CoinPlacement::cells) {
        shape = {layer.physical_rows(), layer.columns};
        probability.resize(shape.cells());
        for (std::size_t cell = 0; cell < shape.cells(); ++cell) {
            const std::size_t row = cell / layer.columns / layer.coins_per_synapse;
            probability[cell] = layer.probability[(row * layer.columns + cell % layer.columns) %
                                                  layer.probability.size()];
        }
    }
    std::vector<std::uint8_t> bits(flips * shape.cells());
    CoinField(chip.device, {shape, probability, 1e-9, RandomStream(chip.seed).child(0)})
        .flip_all(0, bits);
    return bits;
}

float obvious_sum(const SampledLayer& layer, const float* inputs, const std::uint8_t* coins,
                  std::size_t column) {
    double sum = 0;
    for (std::size_t row = 0; row < layer.physical_rows(); ++row) {
        const std::size_t synapse = row / layer.coins_per_synapse;
        const int coin =
            coins[layer.placement == CoinPlacement::cells ? row * layer.columns + column : row];
        sum += static_cast<double>(inputs[synapse]) *
               layer.weights[synapse * layer.columns + column] * coin;
    }
    return static_cast<float>(sum / static_cast<double>(layer.coins_per_synapse));
}

Rows obvious_outputs(const test::Chip& chip) {
    const auto& layer = std::get<SampledLayer>(chip.plan.steps[0]);
    const Schedule schedule =
        chip.design.schedule(chip.inputs.size() / chip.plan.input_width, chip.samples);
    const std::size_t flips_per_slot = layer.flip_per_use ? layer.uses : 1;
    const std::size_t flips = schedule.groups() * schedule.samples * flips_per_slot;
    const std::vector<std::uint8_t> bits = coins_of(chip, layer, flips);
    Rows rows;
    for (std::size_t item = 0; item < schedule.inputs * schedule.samples; ++item) {
        const std::size_t input = item / schedule.samples;
        std::vector<float> output;
        for (std::size_t use = 0; use < layer.uses; ++use) {
            const std::size_t flip =
                schedule.slot_of(input, item % schedule.samples) * flips_per_slot +
                use % flips_per_slot;
            for (std::size_t column = 0; column < layer.columns; ++column) {
                output.push_back(obvious_sum(layer,
                                             &chip.inputs[(input * layer.uses + use) * layer.rows],
                                             &bits[flip * bits.size() / flips], column));
            }
        }
        rows.insert(output);
    }
    return rows;
}

std::size_t pick(std::size_t low, std::size_t high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

SampledLayer arbitrary_layer(const CrossbarDesign& design) {
    const std::size_t rows = pick(1, *rc::gen::element(220, 220, 600));
    SampledLayer layer =
        test::layer_of(rows, test::random_values(rows * pick(1, rows < 100 ? 150 : 50),
                                                 -static_cast<float>(pick(0, 1)), 1, pick(0, 99)));
    layer.uses = *rc::gen::element(1, 1, 1, 3, 11);
    layer.flip_per_use = design.inputs_per_flip == 1 && pick(0, 1) == 1;
    const std::size_t kind = design.input_bits <= 8 ? pick(0, 5) : 0;
    layer.coins_per_synapse = kind == 3 ? 4 : 1;
    if (kind >= 4) {
        layer.placement = kind == 4 ? CoinPlacement::cells : CoinPlacement::rows;
        layer.flip_per_use &= kind == 4;
        layer.weight_bits = 8;
        std::ranges::transform(layer.probability, layer.weights.begin(),
                               [](float p) { return 254 * p - 127; });
        layer.probability = {0.7F};
    }
    return layer;
}

test::Chip arbitrary_chip() {
    test::Chip chip;
    chip.design.input_bits = *rc::gen::element(1, 8, 8, 8, 12, 16);
    chip.design.inputs_per_flip =
        *rc::gen::element<std::size_t>(1, 1, 3, 35, CrossbarDesign::all_inputs);
    chip.design.order =
        *rc::gen::element(ScheduleOrder::samples_first, ScheduleOrder::inputs_first);
    chip.design.tile_rows = pick(4, 300);
    chip.samples = pick(1, 13);
    chip.block = *rc::gen::element(1, 7, 300, 4096);
    chip.add(arbitrary_layer(chip.design));
    const auto top = static_cast<float>((1 << chip.design.input_bits) - 1);
    const std::size_t inputs = pick(1, 1 + 12000 / chip.plan.input_width % 45);
    chip.inputs = test::random_values(inputs * chip.plan.input_width, -top, top, pick(0, 99));
    const bool negative_inputs = pick(0, 1) == 1;
    for (float& input : chip.inputs) {
        input = std::round(negative_inputs ? input : std::max(input, 0.0F));
    }
    return chip;
}

RC_GTEST_PROP(SlowCrossbarSums, EqualTheObviousLoopForAnyShapeScheduleAndSimdTarget, ()) {
    const test::Chip chip = arbitrary_chip();
    const Rows expected = obvious_outputs(chip);
    bool equal = true;
    test::on_every_simd_target([&] { equal &= outputs_of(chip) == expected; });
    RC_ASSERT(equal);
}

WindowAxis arbitrary_axis() {
    WindowAxis axis{pick(5, 9), pick(1, 3), pick(1, 2), pick(1, 2), pick(0, 2), pick(0, 2)};
    const std::size_t reach = (axis.taps - 1) * axis.dilation + 1;
    axis.positions = (axis.pad_before + axis.length + axis.pad_after - reach) / axis.stride + 1;
    return axis;
}

std::vector<float> obvious_patches(const Window& window, const std::vector<float>& images) {
    const auto& [y, x, channels, groups] = window;
    std::vector<float> patches;
    for (std::size_t use = 0; use < images.size() / window.image_size() * window.positions();
         ++use) {
        for (std::size_t entry = 0; entry < window.taps() * channels; ++entry) {
            const std::size_t tap = entry / channels;
            const std::size_t row = use / x.positions % y.positions * y.stride +
                                    tap / x.taps * y.dilation - y.pad_before;
            const std::size_t column =
                use % x.positions * x.stride + tap % x.taps * x.dilation - x.pad_before;
            const std::size_t pixel =
                (use / window.positions() * y.length + row) * x.length + column;
            patches.push_back(row < y.length && column < x.length
                                  ? images[pixel * channels + entry % channels]
                                  : 0);
        }
    }
    return patches;
}

RC_GTEST_PROP(SlowCrossbarSums, OfAWindowEqualThoseOfItsPatchesAndClipAsMany, ()) {
    const Window window{arbitrary_axis(), arbitrary_axis(),
                        *rc::gen::element<std::size_t>(1, 3, 16, 21)};
    const std::size_t rows = window.taps() * window.channels;
    SampledLayer layer = test::layer_of(rows, test::random_values(rows * 5, -1, 1, 1));
    layer.uses = window.positions();
    layer.row_scale = test::random_values(rows, 0.5, 1, 2);
    test::Chip cut;
    cut.design.input_bits = *rc::gen::element(8, 8, 9);
    cut.add(layer);
    test::Chip whole = cut;
    std::get<SampledLayer>(whole.plan.steps[0]).window = window;
    whole.plan.input_width = window.image_size();
    whole.inputs = test::random_values(3 * window.image_size(), -700, 700, 3);
    cut.inputs = obvious_patches(window, whole.inputs);
    double clipped = 0;
    for (std::size_t i = 0; i < cut.inputs.size(); ++i) {
        const float code = std::round(cut.inputs[i] * layer.row_scale[i % rows]);
        clipped += std::abs(code) >= static_cast<float>(1 << cut.design.input_bits) ? 1 : 0;
    }
    bool equal = true;
    test::on_every_simd_target([&] {
        equal &=
            outputs_of(whole) == outputs_of(cut) && whole.run().layers[0].inputs.clipped == clipped;
    });
    RC_ASSERT(equal);
}

TEST(RowDriver, CalibrationSeesEveryPositionOfAWindow) {
    SampledLayer layer = test::layer_of(1, {1});
    layer.uses = 40;
    layer.window = Window{.x = {.length = 40, .positions = 40}};
    layer.ranges.input_step.reset();
    test::Chip chip;
    chip.add(layer);
    for (std::size_t place = 0; place < 40; ++place) {
        chip.inputs.assign(40, 0.01F);
        chip.inputs[place] = 100;
        EXPECT_GT(255 * chip.run().layers[0].ranges.input_step.value(), 100) << place;
    }
}

TEST(CrossbarSums, DoNotOverflowWhenEveryCellAndInputIsFull) {
    for (const float weight : {1.0F, -1.0F}) {
        for (const std::size_t group : {1, 4, 33}) {
            test::Chip chip;
            chip.design.inputs_per_flip = group;
            chip.add(test::layer_of(1100, std::vector(1100 * 130, weight)));
            chip.inputs.assign(33 * 1100, 255);
            EXPECT_THAT(outputs_of(chip), testing::Each(testing::Each(weight * 255 * 1100)));
        }
    }
}

test::Chip analog_chip(std::size_t inputs_per_flip) {
    test::Chip chip;
    chip.design.inputs_per_flip = inputs_per_flip;
    chip.design.tile_rows = 50;
    chip.design.readout = {.type = ReadoutDesign::Type::analog, .adc_bits = 8, .read_noise = 0};
    SampledLayer layer = test::layer_of(203, test::random_values(203 * 45, -1, 1, 1));
    layer.ranges.adc_range = 127;
    chip.add(layer);
    chip.samples = 3;
    chip.inputs = test::random_values(12 * 203, -255, 255, 2);
    std::ranges::transform(chip.inputs, chip.inputs.begin(),
                           [](float input) { return std::round(input); });
    return chip;
}

TEST(AnalogReadout, IsLosslessWithNoNoiseAndOneLevelForEachCell) {
    for (const std::size_t group : {1, 2, 12}) {
        EXPECT_EQ(outputs_of(analog_chip(group)), obvious_outputs(analog_chip(group))) << group;
    }
}

test::Chip full_column_chip(std::size_t rows, const ReadoutDesign& readout, float range) {
    test::Chip chip;
    chip.design.readout = readout;
    chip.design.tile_rows = 50;
    chip.design.input_bits = 1;
    SampledLayer layer = test::layer_of(rows, std::vector(rows, 1.0F));
    layer.ranges.adc_range = range;
    chip.add(layer);
    chip.inputs.assign(rows, 1);
    return chip;
}

TEST(AnalogReadout, ClipsEachTileAtItsFullScaleAndCountsIt) {
    // Tiles of 50 and 11 cells meet an ADC with steps of 3, up to 21.
    const test::Chip chip = full_column_chip(
        61, {.type = ReadoutDesign::Type::analog, .adc_bits = 4, .read_noise = 0}, 21);
    EXPECT_EQ(outputs_of(chip), Rows({{21.0F + 12}}));
    const Clipping conversions = chip.run().layers[0].conversions;
    EXPECT_EQ(conversions.clipped, 1);
    EXPECT_EQ(conversions.values, 2);
}

TEST(AnalogReadout, ReadNoiseGrowsAsTheOnOffRatioFalls) {
    for (const double ratio : {1.5, 100.0}) {
        test::Chip chip = full_column_chip(32,
                                           {.type = ReadoutDesign::Type::analog,
                                            .adc_bits = 16,
                                            .on_off_ratio = ratio,
                                            .read_noise = 0.1},
                                           100);
        chip.samples = 4000;
        double variance = 0;
        for (const auto& row : outputs_of(chip)) {
            variance += std::pow(row[0] - 32, 2) / 4000;
        }
        const double expected = 2 * 32 * std::pow(0.1 * ratio / (ratio - 1), 2);
        EXPECT_NEAR(variance, expected, 4 * expected * std::sqrt(2.0 / 4000));
    }
}

}  // namespace
}  // namespace coinsim
