#include <algorithm>
#include <cmath>

#include <coinsim/devices/drive/drive.hpp>
#include <coinsim/devices/flipping/cell_setter.hpp>

namespace coinsim {

CellSetter::CellSetter(const Device& device, const Region& region, const RandomStream& stream)
    : precision_(device.precision()),
      drive_(device.source().drive()),
      region_(region),
      uniforms_(region.padded_cells()) {
    if (precision_.rounding == Rounding::stochastic) {
        stream.child("rounding").uniforms(0, region.first_group() * patch_width, uniforms_);
    }
}

SetCells CellSetter::set(std::span<const float> requested, CellPipeline& pipeline) const {
    const float lowest = precision_.programmed(0, 0.5);
    const float highest = precision_.programmed(1, 0.5);
    SetCells cells{std::vector<float>(requested.size())};
    for (std::size_t i = 0; i < requested.size(); ++i) {
        const float p = cells.probability[i] = precision_.programmed(requested[i], uniforms_[i]);
        cells.saturated += (p == lowest || p == highest) && !is_padding(i) ? 1 : 0;
    }
    if (precision_.calibration == Calibration::per_cell) {
        undo_variation(cells.probability, pipeline);
    }
    if (drive_ != nullptr) {
        pass_through_drive(cells);
    }
    return cells;
}

/// Finds by bisection the setting, within the range, at which each cell gives what is wanted.
void CellSetter::undo_variation(std::vector<float>& probability, CellPipeline& pipeline) const {
    const std::vector<float> wanted = probability;
    if (pipeline.respond(wanted, 1, Stage::variation).probability == wanted) {
        return;
    }
    std::ranges::fill(probability, 0.5F);
    auto step = static_cast<float>(0.5 - precision_.min_probability);
    for (int halving = 0; halving < 24; ++halving) {
        step /= 2;
        const Chains given = pipeline.respond(probability, 1, Stage::variation);
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            probability[i] += std::copysign(step, wanted[i] - given.probability[i]);
        }
    }
}

void CellSetter::pass_through_drive(SetCells& cells) const {
    const auto calibrated = drive_->curve(precision_.calibration_kelvin);
    const auto nominal = drive_->curve(drive_->nominal_kelvin());
    std::vector<float> drives = cells.probability;
    calibrated->take_drives(drives);
    if (precision_.drive_bits) {
        convert_drives(drives);
        cells.probability = drives;
        nominal->take_probabilities(cells.probability);
    } else {
        calibrated->move_to(*nominal, cells.probability);
    }
    for (std::size_t i = 0; i < drives.size(); ++i) {
        cells.square_drives += is_padding(i) ? 0 : double{drives[i]} * drives[i];
    }
}

/// The converter has 2^bits evenly spaced levels, from one end of the range to the other.
void CellSetter::convert_drives(std::span<float> drives) const {
    const auto curve = drive_->curve(precision_.calibration_kelvin);
    const double lowest = curve->drive(precision_.min_probability);
    const double top_level = std::exp2(precision_.drive_bits.value_or(0)) - 1;
    const double step = (curve->drive(1 - precision_.min_probability) - lowest) / top_level;
    for (std::size_t i = 0; i < drives.size() && step > 0; ++i) {
        const double exact = (drives[i] - lowest) / step;
        // A drive that is on a level but for its rounding error is not rounded up or down.
        const double level = std::abs(exact - std::rint(exact)) < 1e-3
                                 ? std::rint(exact)
                                 : round_to_level(exact, precision_.rounding, uniforms_[i]);
        drives[i] = static_cast<float>(lowest + step * std::clamp(level, 0.0, top_level));
    }
}

}  // namespace coinsim
