// A measured switching curve: the share of pulses that switch, against their amplitude.
#pragma once

#include <string>
#include <vector>

namespace coinsim {

/// Where a value came from. A value that the user gives counts as measured.
struct Provenance {
    bool measured = true;
    std::string source;

    static Provenance assumed(std::string advice) { return {false, std::move(advice)}; }
};

struct CurvePoint {
    double drive = 0;
    double probability = 0;
    double trials = 0;
};

struct MeasuredCurve {
    std::string file;
    bool is_current = false;  ///< Whether drives are in amperes, and not volts.
    double kelvin = 0;
    Provenance unit_from;
    Provenance kelvin_from;
    Provenance trials_from;
    std::vector<CurvePoint> points;

    const char* drive_unit() const { return is_current ? "A" : "V"; }
};

}  // namespace coinsim
