#include <cmath>

#include <coinsim/core/files.hpp>
#include <coinsim/devices/device.hpp>
#include <coinsim/devices/drive/drive.hpp>

#include "devices/fit/fitted.hpp"

namespace coinsim::test {
namespace {

using testing::HasSubstr;

const std::string clean_curve = "voltage,probability\n0.5,0.02\n0.6,0.25\n0.7,0.75\n0.8,0.99\n";

TEST(CurveFit, TheLabsCurvesGiveTheirHalfPointsAndLackOfFit) {
    SKIP_WITHOUT_DATA();
    const FitResult result = fit_device(
        {.files = {data_path("switching/stt_305K.txt"), data_path("switching/stt_295K.txt"),
                   data_path("switching/stt_300K.txt")}});
    const Json file = Json::parse(result.device_json);
    const auto device = configured<Device>(result.device_json);
    for (const auto& [kelvin, volts] : {std::pair(295, 0.687), {300, 0.682}, {305, 0.677}}) {
        EXPECT_NEAR(device.source().drive()->curve(kelvin)->drive(0.5), volts, 2e-3);
        EXPECT_NEAR(finding(file, fmt::format("half_point_v at {} K", kelvin)), volts, 2e-3);
    }
    EXPECT_EQ(finding(file, "trials at 300 K"), 10000);
    // Rehm et al., arXiv:2310.18779, give dp/dT = 0.006/K for these pulses.
    EXPECT_NEAR(finding(file, "sensitivity_per_k"), 0.006, 0.001);
    const Json& lack = file["fit"]["lack_of_fit"];
    EXPECT_NEAR(lack["logistic at 300 K"]["deviance"].get<double>(), 1125, 1);
    EXPECT_EQ(lack["logistic at 300 K"]["degrees_of_freedom"], 27);
    EXPECT_NEAR(lack["logistic in ln(drive) at 300 K"]["deviance"].get<double>(), 214, 1);
}

TEST(CurveFit, EveryWayOfWritingACurveGivesTheSameTable) {
    for (const std::string text : {
             "0.5 0.02\n0.6 0.25\n0.7 0.75\n0.8 0.99\n",
             "Junction 4\n\nAMPLITUDE (mV);Psw (%)\n500;2\n600;25\n700;75\n800;99\n",
             "P,V\n99%,0.8\n75%,0.7\n25%,0.6\n2%,0.5\n",
             "V,P (%)\n0.5,2%\n0.6,25%\n0.7,75%\n0.8,99%\n",
             "v,switched,trials\n0.5,2,100\n0.6,20,50\n0.6,5,50\n0.7,75,100\n0.8,99,100\n",
             "voltage_v,p,error\n-0.5,0.02,1\n-0.6,0.25,1\n-0.7,0.75,1\n-0.8,0.99,1\n",
         }) {
        const Json device = fitted({{"a.csv", text}});
        EXPECT_THAT(device["voltage_v"].get<std::vector<double>>(),
                    testing::Pointwise(testing::DoubleEq(), {0.5, 0.6, 0.7, 0.8}))
            << text;
        EXPECT_THAT(device["probability"].get<std::vector<double>>(),
                    testing::Pointwise(testing::DoubleEq(), {0.02, 0.25, 0.75, 0.99}))
            << text;
    }
}

TEST(CurveFit, TheHalfPointHasTheBinomialError) {
    const Json device = fitted({{"a.csv", clean_curve}}, {.trials = {200}});
    // 400 pulses fix p to 0.025, and the slope is 5 per volt.
    EXPECT_DOUBLE_EQ(finding(device, "half_point_v at 300 K"), 0.65);
    EXPECT_NEAR(finding(device, "half_point_v at 300 K", "high"), 0.65 + 1.96 * 0.025 / 5, 1e-5);
}

TEST(CurveFit, PoolsPointsThatFallAndSaysSo) {
    const Json device = fitted({{"a.csv", "v,p,n\n1,0.1,900\n2,0.6,900\n3,0.9,900\n4,0.7,300\n"}});
    EXPECT_DOUBLE_EQ(device["probability"][2].get<double>(), 0.85);
    EXPECT_DOUBLE_EQ(device["probability"][3].get<double>(), 0.85);
    EXPECT_THAT(device["fit"]["warnings"].dump(), HasSubstr("back-hopping"));
}

TEST(CurveFit, MarksEachValueMeasuredOrAssumed) {
    const Json bare = fitted({{"a.csv", clean_curve}});
    const Json full = fitted({{"a.csv", clean_curve}}, {.temperature_k = {77},
                                                        .trials = {100},
                                                        .drive_unit = "V",
                                                        .pulse_width_s = 2e-9,
                                                        .resistance_ohm = 5e3,
                                                        .reset_energy_j = 1e-13,
                                                        .period_s = 1e-8});
    for (const char* key : {"voltage_v", "temperature_k", "pulse_width_s", "resistance_ohm",
                            "reset_energy_j", "period_s"}) {
        EXPECT_EQ(evidence(bare, key), "assumed") << key;
        EXPECT_EQ(evidence(full, key), "measured") << key;
    }
    EXPECT_EQ(evidence(bare, "trials at 300 K"), "assumed");
    EXPECT_EQ(evidence(full, "trials at 77 K"), "measured");
    EXPECT_EQ(full["resistance_ohm"], 5e3);
}

TEST(CurveFit, FindsTheTemperatureWhereverItIsWritten) {
    for (const auto& file : std::vector<std::pair<std::string, std::string>>{
             {"run_293.15K.csv", clean_curve},
             {"a.csv", "T = 293.15 K\n" + clean_curve},
             {"a.csv", "I (uA),p,T (\u00B0C)\n1,0.1,20\n2,0.4,20\n3,0.9,20\n"},
             {"a.csv", "V,293.15 K,310 K\n1,0.1,0.2\n2,0.4,0.6\n3,0.9,0.95\n4,1,\n"}}) {
        EXPECT_DOUBLE_EQ(fitted({file})["temperature_k"][0].get<double>(), 293.15) << file.second;
    }
}

TEST(CurveFit, RefusesWhatIsAmbiguous) {
    const auto refused = [](const std::string& text, const FitRequest& request = {}) {
        return refusal([&] { fitted({{"a.csv", text}}, request); });
    };
    EXPECT_THAT(
        refused("v,p\n0.5,0.5\n0.6,25\n0.7,75\n"),
        HasSubstr(
            "line 3, column \"p\": 25 is not a probability from 0 to 1. If it is in percent"));
    EXPECT_THAT(refused("500,0.1\n600,0.4\n700,0.9\n"), HasSubstr("500 V is too much"));
    EXPECT_THAT(refused("v,p\n0.5,0.1\n0.6,0.2\n0.7,0.3\n"), HasSubstr("both sides of 0.5"));
    EXPECT_THAT(refused("v,p,width_ns\n1,0.1,2\n2,0.6,2\n1,0.4,5\n"),
                HasSubstr("line 4, column \"width_ns\": the pulse width changes"));
    EXPECT_THAT(refused("a,b,c\n0.5,0.1,4\n0.6,0.7,5\n"), HasSubstr("cannot tell which"));
    EXPECT_THAT(refused("v,p,temp\n1,0.1,25\n2,0.4,25\n3,0.9,25\n"), HasSubstr("Put (K) or"));
    EXPECT_THAT(refused("field (mT),p\n1,0.1\n2,0.4\n3,0.9\n"), HasSubstr("unit is \"mT\""));
    EXPECT_THAT(refused(clean_curve, {.temperature_k = {290, 300}}),
                HasSubstr("given 2 times for 1"));
    EXPECT_THAT(refused(clean_curve, {.probability = 0.3}),
                HasSubstr("--probability describes a bitstream"));
    EXPECT_THAT(refusal([] {
                    fitted({{"a.csv", clean_curve}, {"b.csv", clean_curve}});
                }),
                HasSubstr("may be repeats or differ in temperature"));
}

TEST(CurveFit, NeverWritesOverAMeasurement) {
    const ScratchFolder folder;
    const auto file = folder.write("a.csv", clean_curve);
    EXPECT_THAT(refusal([&] { fit_device({.files = {file}}, file); }),
                HasSubstr("one of the measurements"));
    EXPECT_EQ(read_file(file), clean_curve);
}

}  // namespace
}  // namespace coinsim::test
