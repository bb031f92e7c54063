// The units, temperature and trial count of a table of curves, from its headings, its title, its
// name or the request. Where two of these disagree, the table is refused.
#pragma once

#include <coinsim/core/table/heading.hpp>
#include <coinsim/devices/fit/curve.hpp>
#include <coinsim/devices/fit/curve_columns.hpp>
#include <coinsim/devices/fit/request.hpp>

namespace coinsim {

struct CurveConditions {
    MeasuredCurve curve;  ///< Without points.
    table::Unit drive_unit;
    table::Unit temperature_unit;
    double trials = 0;  ///< 0 if the request gives none.
    bool percent = false;
};

/// `index` counts the request's files of curves.
CurveConditions curve_conditions(const TableFile& table, const CurveColumns& columns,
                                 const FitRequest& request, std::size_t index);

}  // namespace coinsim
