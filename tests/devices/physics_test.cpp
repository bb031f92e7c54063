// The reference device is FreeLayer's default. Its values were computed by an independent
// Fokker-Planck solver, and checked against cmtj's Heun solver.
#include <array>

#include <gtest/gtest.h>

#include <coinsim/devices/drive/drive.hpp>
#include <coinsim/devices/physics/fokker_planck.hpp>
#include <coinsim/devices/physics/macrospin.hpp>

#include "devices/flips.hpp"

namespace coinsim::test {
namespace {

using ReferencePoint = std::pair<double, double>;

/// I / Ic0 and the chance that a 2 ns pulse switches.
constexpr std::array<ReferencePoint, 9> two_nanoseconds{{{1.75, 0.01971},
                                                         {2.0, 0.09096},
                                                         {2.25, 0.24234},
                                                         {2.5, 0.44297},
                                                         {2.75, 0.63364},
                                                         {3.0, 0.77846},
                                                         {3.25, 0.87359},
                                                         {3.5, 0.93059},
                                                         {4.0, 0.98043}}};

const FreeLayer reference_layer;

FokkerPlanck reference_well() {
    return FokkerPlanck::in_upper_well(reference_layer.barrier(300));
}

/// Each spin's final mz.
std::vector<double> follow_many(const MacrospinPulse& pulse, double reduced_current, int spins) {
    std::vector<double> heights;
    while (std::ssize(heights) < spins) {
        std::vector<Trajectory> trajectories;
        for (std::size_t i = 0; i < spins_together; ++i) {
            trajectories.push_back({RandomStream(heights.size() + i),
                                    reduced_current * pulse.layer.critical_current_a()});
        }
        const Spins ends = follow_spins(pulse, trajectories);
        heights.insert(heights.end(), ends.z.begin(), ends.z.end());
    }
    return heights;
}

TEST(FreeLayer, HasTheReferenceScales) {
    EXPECT_NEAR(reference_layer.barrier(300), 45.5089, 1e-4);
    EXPECT_NEAR(reference_layer.relaxation_time_s(), 1.42033e-9, 1e-14);
    EXPECT_NEAR(reference_layer.critical_current_a(), 38.1834e-6, 1e-10);
    EXPECT_NEAR(reference_well().mean_sine_squared(), 0.02223, 1e-5);
}

TEST(FokkerPlanck, GivesTheReferenceCurveAndSoDoesTheSttSource) {
    const auto curve = configured<Device>(R"({"type": "stt"})").source().drive()->curve(300);
    for (const auto& [current, expected] : two_nanoseconds) {
        EXPECT_NEAR(
            reference_well().switched({2e-9 / reference_layer.relaxation_time_s(), current}),
            expected, 1e-4);
        EXPECT_NEAR(curve->probability(current * 38.1834e-6), expected, 1e-4);
    }
}

TEST(FokkerPlanck, FindsTheCurrentOfAFairCoin) {
    for (const auto& [width_ns, expected] : std::vector<ReferencePoint>{
             {0.5, 8.4685}, {1, 4.5315}, {2, 2.5705}, {5, 1.4128}, {10, 1.0456}, {100, 0.7190}}) {
        const double duration = width_ns * 1e-9 / reference_layer.relaxation_time_s();
        EXPECT_NEAR(reference_well().current_for(0.5, duration), expected,
                    1e-4 * std::max(expected, 1.0))
            << width_ns;
    }
}

TEST(FokkerPlanck, RelaxesAtTheSlowestRate) {
    for (const auto& [barrier, rate] : std::vector<ReferencePoint>{
             {1, 0.653140}, {2, 0.201920}, {5, 0.0135406}, {10, 1.44108e-4}}) {
        const FokkerPlanck well = FokkerPlanck::in_upper_well(barrier);
        const double ratio =
            (1 - 2 * well.switched({2 / rate})) / (1 - 2 * well.switched({3 / rate}));
        EXPECT_NEAR(std::log(ratio), 1, 1e-4) << barrier;
    }
}

TEST(FokkerPlanck, AMagnetReleasedFromTheEquatorFallsWithItsBias) {
    for (const char* device : {R"({"type": "sot"})", R"({"type": "vcma"})"}) {
        const auto curve = configured<Device>(device).source().drive()->curve(300);
        for (const auto& [bias, expected] :
             std::vector<ReferencePoint>{{0, 0.5}, {0.05, 0.685}, {0.1, 0.833}, {0.2, 0.973}}) {
            EXPECT_NEAR(curve->probability(bias * 38.1834e-6), expected, 6e-4);
            EXPECT_NEAR(expected, (1 + std::erf(bias * std::sqrt(45.5))) / 2, 0.004);
        }
    }
}

TEST(SlowMacrospin, SwitchesAsTheFokkerPlanckEquationSays) {
    constexpr int spins = 4000;
    for (const auto& [current, expected] : two_nanoseconds) {
        const auto heights = follow_many({reference_layer, 300, 2e-9, 1e-12}, current, spins);
        const auto switched = std::ranges::count_if(heights, [](double z) { return z < 0; });
        EXPECT_NEAR(switched, expected * spins, 3.5 * std::sqrt(spins * expected * (1 - expected)))
            << current;
    }
}

TEST(Macrospin, StartsAndStaysInThermalEquilibrium) {
    for (const double width_s : {1e-12, 2e-9}) {
        std::vector<double> squares = follow_many({reference_layer, 300, width_s, 2e-12}, 0, 4000);
        std::ranges::transform(squares, squares.begin(), [](double z) { return 1 - z * z; });
        EXPECT_NEAR(mean_of(squares), 0.02223, 4 * 0.02223 / std::sqrt(4000));
    }
}

TEST(Macrospin, AsASourceGivesTheProbabilityThatItIsSetTo) {
    const Flips flips(R"({"type": "macrospin", "pulse_width_s": 1e-9, "time_step_s": 2e-12})",
                      {1, 2}, 3000, {0.2F, 0.7F});
    EXPECT_NEAR(flips.cell_means()[0], 0.2, 0.03);
    EXPECT_NEAR(flips.cell_means()[1], 0.7, 0.034);
    EXPECT_THAT(device_refusal(R"({"type": "macrospin", "time_step_s": 1e-10})"),
                testing::HasSubstr("time_step_s"));
}

TEST(Telegraph, HasTheMeanAndMemoryOfItsTwoRates) {
    for (const float p : {0.5F, 0.9F}) {
        const Flips flips(R"({"type": "telegraph", "dwell_time_s": 1e-8})", {64, 64}, 500, {p},
                          2e-9);
        const double rate = 2 * std::cosh(logit_of(p) / 2) / 1e-8;
        EXPECT_NEAR(flips.mean(), p, 2.3 * flips.tolerance());
        EXPECT_NEAR(flips.correlation(1), std::exp(-2e-9 * rate), 0.008);
        EXPECT_NEAR(flips.correlation(4), std::exp(-8e-9 * rate), 0.008);
    }
}

TEST(Stt, AFailedResetGivesMemory) {
    EXPECT_FALSE(configured<Device>(R"({"type": "stt"})").has_imperfection());
    // This reset is the reference pulse at 2.5 Ic0.
    const double failure = 1 - 0.44297;
    const Flips flips(R"({"type": "stt", "reset_width_s": 2e-9, "reset_current_a": 95.4585e-6})",
                      {32, 32}, 1000);
    EXPECT_NEAR(flips.correlation(1), failure / 2, 0.005);
    EXPECT_NEAR(flips.mean(), 0.5 / (1 - failure / 2), 1.4 * flips.tolerance());
}

TEST(Stt, SwitchesMoreReadilyWhenWarm) {
    const auto bias = [](std::string_view keys) {
        return configured<Device>(fmt::format(R"({{"type": "stt", {}}})", keys))
            .fair_coin_faults(1)
            .bias;
    };
    const double duration = 2e-9 / reference_layer.relaxation_time_s();
    const double warm =
        FokkerPlanck::in_upper_well(reference_layer.barrier(350)).switched({duration, 2.5705});
    EXPECT_GT(warm, 0.55);
    EXPECT_NEAR(bias(R"("noise": {"temperature": {"kelvin": 350}})"), warm - 0.5, 2e-4);
    EXPECT_NEAR(
        bias(R"("calibration_temperature_k": 350, "noise": {"temperature": {"kelvin": 350}})"), 0,
        1e-4);
}

TEST(ReleasedJunction, AWeakOrShortPulseLeavesMemory) {
    const auto memory = [](std::string_view device) {
        return configured<Device>(device).correlation(1);
    };
    EXPECT_EQ(memory(R"({"type": "sot"})"), 0);
    EXPECT_EQ(memory(R"({"type": "vcma"})"), 0);
    EXPECT_GT(memory(R"({"type": "sot", "current_density_a_per_m2": 1e10})"), 0.999);
    // With no barrier the magnet diffuses freely: ⟨sign z⟩ → (3/2) ⟨z⟩ exp(−τ/Δ).
    const double expected = 1.5 * (1 - 0.02223 / 2) * std::exp(-200 / 1.42033 / 45.5089);
    EXPECT_NEAR(memory(R"({"type": "vcma", "pulse_voltage_v": 0.75, "pulse_width_s": 2e-7})"),
                expected, 1e-4);
}

}  // namespace
}  // namespace coinsim::test
