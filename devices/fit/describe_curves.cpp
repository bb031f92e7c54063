#include <algorithm>

#include <fmt/core.h>

#include <coinsim/devices/fit/describe.hpp>

namespace coinsim {
namespace {

/// That of the first curve for which the fact is assumed, or else of the first curve.
Provenance weakest(std::span<const CurveFit> curves, Provenance MeasuredCurve::*fact) {
    const auto assumed = std::ranges::find_if(
        curves, [&](const CurveFit& curve) { return !(curve.measured.*fact).measured; });
    return (assumed == curves.end() ? curves[0] : *assumed).measured.*fact;
}

void describe_table(DeviceDraft& draft, std::span<const CurveFit> curves) {
    std::vector<double> drives;
    std::vector<double> probabilities;
    std::vector<double> kelvins;
    for (const CurveFit& curve : curves) {
        for (const CurvePoint& point : curve.measured.points) {
            drives.push_back(point.drive);
            kelvins.push_back(curve.measured.kelvin);
        }
        probabilities.insert(probabilities.end(), curve.table.begin(), curve.table.end());
    }
    const Provenance unit = weakest(curves, &MeasuredCurve::unit_from);
    draft.set_list(curves[0].measured.is_current ? "current_a" : "voltage_v", drives,
                   {unit.measured, "the unit: " + unit.source});
    draft.set_list("probability", probabilities, {true, "the curves, pooled where they fall"});
    draft.set_list("temperature_k", kelvins, weakest(curves, &MeasuredCurve::kelvin_from));
}

void describe_quality(DeviceDraft& draft, const CurveFit& curve) {
    const MeasuredCurve& measured = curve.measured;
    const auto at_kelvin = [&](const char* name) {
        return fmt::format("{} at {:g} K", name, measured.kelvin);
    };
    draft.record(
        Finding::estimated(at_kelvin(measured.is_current ? "half_point_a" : "half_point_v"),
                           curve.half_point, {true, measured.file}));
    draft.record({at_kelvin("trials"),
                  std::ranges::min(measured.points, {}, &CurvePoint::trials).trials,
                  measured.trials_from});
    if (draft.record_lack_of_fit(at_kelvin("table"), curve.table_lack_of_fit) < poor_fit_chance) {
        draft.warn(
            fmt::format("{}: the curve falls in places by more than counting explains, and "
                        "the table is flat there. Look for back-hopping or drift.",
                        measured.file));
    }
    draft.record_lack_of_fit(at_kelvin("logistic"), curve.logistic.lack_of_fit);
    if (curve.log_logistic) {
        draft.record_lack_of_fit(at_kelvin("logistic in ln(drive)"),
                                 curve.log_logistic->lack_of_fit);
    }
}

}  // namespace

Finding given_or_assumed(const std::string& key, std::optional<double> given, double assumed) {
    std::string option = "--" + key;
    std::ranges::replace(option, '_', '-');
    return {key, given.value_or(assumed),
            given ? Provenance{true, option} : Provenance::assumed("give " + option)};
}

void describe_curves(DeviceDraft& draft, const FitRequest& request,
                     std::span<const CurveFit> curves) {
    describe_table(draft, curves);
    for (const CurveFit& curve : curves) {
        describe_quality(draft, curve);
    }
    if (curves.size() > 1) {
        draft.record(Finding::estimated("sensitivity_per_k", temperature_sensitivity(curves),
                                        {true, "dp/dT at p = 0.5, from the half points"}));
    }
    draft.set(given_or_assumed("pulse_width_s", request.pulse_width_s, assumed_pulse_width_s));
    draft.set(given_or_assumed("resistance_ohm", request.resistance_ohm, 5e3));
    if (request.reset_energy_j) {
        draft.set(given_or_assumed("reset_energy_j", request.reset_energy_j, 0));
    } else {
        draft.mark("reset_energy_j",
                   Provenance::assumed("a pulse at the largest drive; give --reset-energy-j"));
    }
}

}  // namespace coinsim
