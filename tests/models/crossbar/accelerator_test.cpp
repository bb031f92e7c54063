#include <array>
#include <cmath>
#include <map>

#include <gtest/gtest.h>

#include <coinsim/core/parallel.hpp>

#include "chip.hpp"

namespace coinsim {
namespace {

using Counts = std::map<std::string, double>;

Counts counts_of(const AcceleratorRun& run) {
    Counts counts;
    for (const LedgerLine& line : run.ledger.energy_lines()) {
        counts[line.component + ": " + line.event] += line.count;
    }
    return counts;
}

constexpr std::array<float, 4> hidden_weights{0.7F, -0.2F, 0.4F, 0.9F};
constexpr std::array<float, 6> output_weights{0.5F, 0.3F, -0.6F, -0.35F, 0.8F, 0.55F};

/// The chance of each class for the input (3, −2), over all 2^10 ways that the coins can fall.
std::array<double, 3> enumerate_votes() {
    std::array<double, 3> chances{};
    for (unsigned coins = 0; coins < 1024; ++coins) {
        double chance = 1;
        std::array<float, 10> on{};
        for (std::size_t i = 0; i < on.size(); ++i) {
            const float weight = i < 4 ? hidden_weights[i] : output_weights[i - 4];
            const bool heads_up = (coins >> i & 1) != 0;
            chance *= heads_up ? std::abs(weight) : 1 - std::abs(weight);
            on[i] = heads_up ? std::copysign(1.0F, weight) : 0;
        }
        const float first = std::max(0.0F, 3 * on[0] - 2 * on[2]);
        const float second = std::max(0.0F, 3 * on[1] - 2 * on[3] + 4);
        const std::array logits{first * on[4] + second * on[7], first * on[5] + second * on[8],
                                first * on[6] + second * on[9]};
        chances[std::ranges::max_element(logits) - logits.begin()] += chance;
    }
    return chances;
}

TEST(Accelerator, VoteFrequenciesMatchExactEnumeration) {
    for (const std::size_t group : {1, 2}) {
        test::Chip chip;
        SampledLayer hidden = test::layer_of(2, {hidden_weights.begin(), hidden_weights.end()});
        hidden.bias = {0, 4};
        hidden.relu = true;
        chip.add(hidden);
        chip.add(test::layer_of(2, {output_weights.begin(), output_weights.end()}));
        chip.inputs = {3, -2, 3, -2};
        chip.samples = 40000;
        chip.design.inputs_per_flip = group;
        const AcceleratorRun run = chip.run();
        for (std::size_t winner = 0; winner < 3; ++winner) {
            const double p = enumerate_votes()[winner];
            EXPECT_NEAR(run.tally.votes_of(1)[winner], 40000 * p,
                        4 * std::sqrt(40000 * p * (1 - p)));
        }
    }
}

test::Chip two_by_two() {
    test::Chip chip;
    chip.device = test::configured<Device>(R"({"bias_bits": 6})");
    chip.add(test::layer_of(2, {0.5F, 0.25F, 0.75F, 1}));
    chip.inputs = {1, 0, 2, 3, 0, 0};
    chip.samples = 5;
    return chip;
}

TEST(Accelerator, ATwoByTwoCrossbarMatchesACountByHand) {
    const test::Chip chip = two_by_two();
    const AcceleratorRun run = chip.run();
    // The first flip takes a cycle. Then 15 items enter, 8 cycles apart, and the last one passes
    // the buffer (1), drivers (1), crossbar (8), adder tree (1), neurons (2) and vote counter (2).
    EXPECT_EQ(run.cycles, 1 + 14 * 8 + 15);
    EXPECT_EQ(run.layers[0].flips, 15 * 4);
    const double area_m2 = 4 * 2e-12 + (4 + 3 * 64) * 4e-12 + (24 + 4 + 16 + 16 + 64) * 0.5e-12;
    const double femtojoules = 60 * (2 + 18 + 1.7)           // Write, read and hold each flip.
                               + 24 * 156 + 360 * 0.1        // Program and hold 6 bits of bias.
                               + 480 * (0.16 + 2 + 3.75)     // Drive, read and add 8 input bits.
                               + (240 + 240) * 9             // Input and output registers.
                               + (240 + 30) * 100            // Shift and add; bias.
                               + 15 * (29 + 251)             // Compare and count a vote.
                               + 2 * 3 * 16 / 64.0 * 10'000  // Write and read each input once.
                               + area_m2 * 1e3 * 128e-9 * 1e15;
    EXPECT_NEAR(total_of(run.ledger.area_lines()), area_m2, 1e-20);
    EXPECT_NEAR(total_of(run.ledger.energy_lines()) * 1e15, femtojoules, 1e-6);
}

TEST(Accelerator, SharedCoinsFlipOncePerGroupAndAShortGroupIdles) {
    test::Chip chip = two_by_two();
    chip.design.inputs_per_flip = 2;
    const AcceleratorRun run = chip.run();
    EXPECT_EQ(run.layers[0].flips, 2 * 5 * 4);
    EXPECT_EQ(run.flip_interval_cycles, 16);
    EXPECT_EQ(run.cycles, 1 + 10 * 16 + (15 - 8));
    EXPECT_EQ(run.busy_cycles, 15 * 8);
}

TEST(Accelerator, ASlowDeviceSetsThePace) {
    test::Chip chip = two_by_two();
    chip.device = test::configured<Device>(R"({"period_s": 1e-7})");
    EXPECT_EQ(chip.run().cycles, 100 + 15 * 100 + (15 - 8));
}

TEST(Accelerator, DoublingOneConstantDoublesExactlyItsLines) {
    const test::Chip plain = two_by_two();
    const std::vector<LedgerLine> before = plain.run().ledger.energy_lines();
    for (const LedgerLine& doubled : before) {
        test::Chip chip = two_by_two();
        configure_from_text(chip.hardware,
                            fmt::format(R"({{"technology": {{"{}": {}}}}})", doubled.price.name,
                                        2 * doubled.price.value));
        const std::vector<LedgerLine> after = chip.run().ledger.energy_lines();
        ASSERT_EQ(after.size(), before.size());
        for (std::size_t i = 0; i < after.size(); ++i) {
            EXPECT_EQ(after[i].total(),
                      before[i].total() * (after[i].price.name == doubled.price.name ? 2 : 1));
        }
    }
}

test::Chip odd_network(std::string_view device) {
    test::Chip chip;
    chip.device = test::configured<Device>(device);
    SampledLayer hidden = test::layer_of(100, test::random_values(100 * 41, -1, 1, 1));
    hidden.relu = true;
    SampledLayer output = test::layer_of(41, test::random_values(41 * 5, -1, 1, 2));
    output.ranges.input_step = 2;
    chip.add(hidden);
    chip.add(output);
    chip.inputs = test::random_values(37 * 100, -80, 255, 3);
    std::ranges::replace_if(
        chip.inputs, [](float input) { return std::abs(input) < 60; }, 0);
    chip.samples = 11;
    return chip;
}

void expect_same_at_any_block_and_thread_count(test::Chip chip) {
    const AcceleratorRun expected = chip.run();
    for (const std::uint64_t block : {1, 5, 200}) {
        chip.block = block;
        with_threads(block == 5 ? 2 : 1, [&] {
            const AcceleratorRun run = chip.run();
            EXPECT_EQ(run.tally.votes(), expected.tally.votes());
            EXPECT_EQ(run.cycles, expected.cycles);
            EXPECT_EQ(counts_of(run), counts_of(expected));
            EXPECT_EQ(run.layers[1].inputs.clipped, expected.layers[1].inputs.clipped);
        });
    }
}

TEST(Accelerator, VotesCyclesAndEnergyDoNotDependOnThreadsOrBlockSize) {
    for (const char* device : {"{}", R"({"noise": {"autocorrelation": {"rho": 0.8},
                                         "drift": {"sigma": 1, "time_constant_s": 1e-5}}})"}) {
        for (const std::size_t group : {1, 4, 37}) {
            for (const auto order : {ScheduleOrder::samples_first, ScheduleOrder::inputs_first}) {
                test::Chip chip = odd_network(device);
                chip.design.inputs_per_flip = group;
                chip.design.order = order;
                expect_same_at_any_block_and_thread_count(chip);
            }
        }
    }
}

TEST(Accelerator, NeitherDoEarlyStopsTrimsOrReadNoise) {
    for (const auto order : {ScheduleOrder::samples_first, ScheduleOrder::inputs_first}) {
        test::Chip chip = odd_network(R"({"trim": {"flips": 16, "interval_s": 1e-6}})");
        chip.design.order = order;
        chip.rules.stop_confidence = 0.8;
        expect_same_at_any_block_and_thread_count(chip);
    }
    test::Chip chip = odd_network("{}");
    chip.design.readout = {.type = ReadoutDesign::Type::analog, .read_noise = 0.2};
    for (auto& step : chip.plan.steps) {
        std::get<SampledLayer>(step).ranges.adc_range = 20;
    }
    expect_same_at_any_block_and_thread_count(chip);
}

TEST(Accelerator, TileSizeChangesCostsButNotVotes) {
    test::Chip chip = odd_network("{}");
    const AcceleratorRun whole = chip.run();
    chip.design.tile_rows = 7;
    chip.design.tile_columns = 3;
    const AcceleratorRun tiled = chip.run();
    EXPECT_EQ(tiled.tally.votes(), whole.tally.votes());
    EXPECT_EQ(counts_of(tiled)["readout: partial sums"], 37 * 11 * (14 * 41 + 5 * 5));
}

TEST(Accelerator, AStoppedInputIdlesAndPaysOnlyForSamplesInFlight) {
    test::Chip chip;
    chip.add(test::layer_of(2, {0, 1, 0, 1}));
    chip.inputs = {1, 1, 2, 2};
    chip.samples = 200;
    const std::uint64_t full_cycles = chip.run().cycles;
    chip.rules.stop_confidence = 0.99;
    const AcceleratorRun run = chip.run();
    // Six unanimous votes leave a doubt of 2^-7, and one more sample is in the 15-cycle pipeline.
    EXPECT_THAT(run.tally.votes(), testing::ElementsAre(0, 7, 0, 7));
    EXPECT_EQ(run.layers[0].flips, 14 * 4);
    EXPECT_EQ(run.busy_cycles, 14 * 8);
    EXPECT_EQ(run.cycles, full_cycles);
}

}  // namespace
}  // namespace coinsim
