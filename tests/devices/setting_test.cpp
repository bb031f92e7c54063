// How well a cell is set: precision, range, the drive's converter and calibration.
#include <gtest/gtest.h>

#include <coinsim/devices/drive/drive.hpp>

#include "devices/flips.hpp"

namespace coinsim::test {
namespace {

using testing::HasSubstr;

std::string bent_table(std::string_view keys = R"("format": 1)") {
    return fmt::format(
        R"({{"type": "table", "voltage_v": [0.4, 0.6, 1.0], "probability": [0.02, 0.5, 0.9], {}}})",
        keys);
}

constexpr std::string_view two_temperatures = R"("type": "table", "voltage_v": [0, 1, -0.1, 0.9],
    "probability": [0, 1, 0, 1], "temperature_k": [300, 300, 320, 320])";

TEST(BiasPrecision, TruncatesWhenRoundingDown) {
    EXPECT_EQ((BiasPrecision{8, Rounding::down}.programmed(0.51F, 0)), 0.5078125);
    EXPECT_EQ((BiasPrecision{6, Rounding::down}.programmed(0.51F, 0)), 0.5);
    EXPECT_EQ((BiasPrecision{6, Rounding::up}.programmed(0.51F, 0)), 0.515625);
}

TEST(Table, CannotBeSetBeyondItsCurve) {
    const Flips flips(bent_table(), {1, 3}, 100000, {0, 0.3F, 1});
    EXPECT_THAT(flips.cell_means(),
                testing::Pointwise(testing::DoubleNear(0.006), {0.1, 0.3, 0.9}));
    EXPECT_THAT(device_refusal(bent_table(R"("min_probability": 0.05)")),
                HasSubstr("within 0.1 of"));
}

TEST(Table, AConverterHasEvenStepsOfDriveAndUnevenStepsOfProbability) {
    // From 0.4333 V to 1 V in three steps.
    const Flips flips(bent_table(R"("drive_bits": 2)"), {1, 4}, 100000,
                      {0.2F, 0.45F, 0.75F, 0.85F});
    EXPECT_THAT(flips.cell_means(),
                testing::Pointwise(testing::DoubleNear(0.006), {0.1, 0.5222, 0.7111, 0.9}));
}

TEST(Table, IsOffAtAnotherTemperatureThanThatOfCalibration) {
    const auto bias = [](std::string_view keys) {
        return configured<Device>(fmt::format("{{{}, {}}}", two_temperatures, keys))
            .fair_coin_faults(1)
            .bias;
    };
    EXPECT_NEAR(bias(R"("noise": {"temperature": {"kelvin": 320}})"), 0.1, 1e-4);
    EXPECT_NEAR(bias(R"("noise": {"temperature": {"kelvin": 310}})"), 0.05, 1e-3);
    EXPECT_NEAR(bias(R"("calibration_temperature_k": 320)"), 0.1, 1e-4);
    EXPECT_THAT(refusal([&] { bias(R"("noise": {"temperature": {"kelvin": 330}})"); }),
                HasSubstr("cover 300 to 320 K"));
}

TEST(Table, RefusesPointsThatMakeNoCurve) {
    const auto refuse = [](std::string_view volts, std::string_view probabilities) {
        return device_refusal(fmt::format(
            R"({{"type": "table", "voltage_v": {}, "probability": {}}})", volts, probabilities));
    };
    EXPECT_THAT(refuse("[1, 2, 3]", "[0, 0.7, 0.6]"), HasSubstr("falls from 0.7 to 0.6"));
    EXPECT_THAT(refuse("[1, 2]", "[0, 0.4]"), HasSubstr("pass through 0.5"));
    EXPECT_THAT(refuse("[1, 2]", "[0]"), HasSubstr("one drive for each point"));
    EXPECT_THAT(refuse("[1, 2]", "[0, 100]"), HasSubstr("100"));
    EXPECT_THAT(refuse("[]", "[]"), HasSubstr("needs device.voltage_v"));
}

TEST(Calibration, OfEachCellUndoesVariationWithinTheRange) {
    const auto bias = [](std::string_view calibration, double sigma) {
        const std::string keys = fmt::format(
            R"("calibration": "{}", "noise": {{"variation": {{"sigma": {}, "slope_sigma": 0.1}}}})",
            calibration, sigma);
        return configured<Device>(bent_table(keys)).fair_coin_faults(1).bias;
    };
    EXPECT_GT(bias("shared", 0.4), 0.15);
    EXPECT_LT(bias("per_cell", 0.4), 1e-5);
    EXPECT_GT(bias("per_cell", 2), 0.15);
}

TEST(Device, RefusesKeysOfADriveThatItLacksAndNewerFiles) {
    EXPECT_THAT(device_refusal(R"({"drive_bits": 4})"), HasSubstr("drive_bits is not used"));
    EXPECT_THAT(device_refusal(R"({"format": 2, "type": "future"})"), HasSubstr("Upgrade"));
    EXPECT_EQ(device_refusal(R"({"format": 1, "fit": {"anything": [1, "goes"]}})"), "");
}

TEST(Device, KnowsWhetherItsFairCoinsArePerfect) {
    for (const char* device : {"{}", R"({"bias_bits": 1})", R"({"type": "sot"})"}) {
        EXPECT_FALSE(configured<Device>(device).has_imperfection()) << device;
    }
    for (const char* device :
         {R"({"bias_bits": 0})", R"({"type": "lfsr"})", R"({"type": "telegraph"})",
          R"({"type": "sot", "drive_bits": 6})", R"({"noise": {"offset": {"p": 0.01}}})"}) {
        EXPECT_TRUE(configured<Device>(device).has_imperfection()) << device;
    }
}

}  // namespace
}  // namespace coinsim::test
