#include <algorithm>
#include <cmath>
#include <variant>

#include <coinsim/core/bit_file.hpp>
#include <coinsim/core/error.hpp>
#include <coinsim/devices/fit/curve_columns.hpp>
#include <coinsim/devices/fit/curve_file.hpp>
#include <coinsim/devices/fit/measurements.hpp>

namespace coinsim {
namespace {

constexpr std::size_t fewest_fitted_flips = 1000;

/// A long table with a column of nearly all bits is a faulty bitstream, unless a heading says that
/// each row is one pulse of a curve.
bool may_hold_curves(const TableFile& table) {
    bool has_bits = false;
    for (std::size_t column = 0; column < table.columns(); ++column) {
        if (names_a_drive(table.name(column))) {
            return table.columns() > 1;
        }
        std::size_t bits = 0;
        for (std::size_t row = 0; row < table.rows(); ++row) {
            bits +=
                table.value(row, column) == 0 || std::abs(table.value(row, column)) == 1 ? 1 : 0;
        }
        has_bits |= bits >= fewest_fitted_flips / 2 && 10 * bits > 9 * table.rows();
    }
    return table.columns() > 1 && !has_bits;
}

std::variant<PackedRecord, TableFile> read_measurement(const std::filesystem::path& file,
                                                       const FitRequest& request) {
    try {
        return read_packed_bits(file, request.column);
    } catch (const InputError&) {
        if (is_binary_bit_file(file)) {
            throw;
        }
        if (TableFile table = read_table(file); may_hold_curves(table)) {
            return table;
        }
        throw;
    }
}

void add_streams(Measurements& measured, const PackedRecord& record, const std::string& file) {
    if (record.bits.flips() < fewest_fitted_flips) {
        throw InputError("{}: a bitstream of {} flips is too short to fit. Record at least {}.",
                         file, record.bits.flips(), fewest_fitted_flips);
    }
    if (record.period_s && measured.period_s &&
        std::abs(*record.period_s / *measured.period_s - 1) > 0.01) {
        throw InputError(
            "{}: its times are {:g} s apart, but --period-s or another file says {:g} s. "
            "Fit one period at a time.",
            file, *record.period_s, *measured.period_s);
    }
    measured.period_s = measured.period_s ? measured.period_s : record.period_s;
    for (std::size_t device = 0; device < record.bits.devices(); ++device) {
        measured.streams.emplace_back().add(record.bits.of_device(device));
    }
}

/// A table rises with its drive, so curves that fall, as with negative pulses, are mirrored.
void make_rising(Measurements& measured) {
    double slope = 0;
    for (const MeasuredCurve& curve : measured.curves) {
        double mean = 0;
        for (const CurvePoint& point : curve.points) {
            mean += point.probability / static_cast<double>(curve.points.size());
        }
        for (const CurvePoint& point : curve.points) {
            slope += point.drive * (point.probability - mean);
        }
    }
    if (slope < 0) {
        for (MeasuredCurve& curve : measured.curves) {
            for (CurvePoint& point : curve.points) {
                point.drive = 0 - point.drive;
            }
        }
        measured.notes.emplace_back(
            "The probability falls as the drive rises, so the device file "
            "counts the drive in the opposite direction.");
    }
}

}  // namespace

Measurements read_measurements(const FitRequest& request) {
    if (request.files.empty()) {
        throw InputError("there is nothing to fit. Name a switching curve or a bitstream.");
    }
    Measurements measured{.period_s = request.period_s};
    std::size_t curve_files = 0;
    for (const std::filesystem::path& file : request.files) {
        const auto contents = read_measurement(file, request);
        if (const auto* table = std::get_if<TableFile>(&contents)) {
            const auto curves = read_curves(*table, request, curve_files++, measured.notes);
            measured.curves.insert(measured.curves.end(), curves.begin(), curves.end());
        } else {
            add_streams(measured, std::get<PackedRecord>(contents), file.string());
        }
    }
    request.require_all_used(curve_files, !measured.streams.empty());
    make_rising(measured);
    return measured;
}

}  // namespace coinsim
