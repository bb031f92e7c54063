// Cells keep their drive while the switching curve moves with the temperature. Given a
// sensitivity s = dp/dT at p = ½ instead: logit ← logit + 4 s (T − calibration temperature).
#include <vector>

#include <coinsim/devices/coin_source.hpp>
#include <coinsim/devices/drive/drive.hpp>
#include <coinsim/devices/drive/temperature_course.hpp>

namespace coinsim {
namespace {

class Temperature : public NoiseModel {
public:
    void declare(Parameters& parameters) override {
        course_.declare(parameters);
        parameters
            .add("sensitivity_per_k", sensitivity_,
                 "dp/dT at p = 0.5; null is the source's physics, or 0.006 if it has none")
            .unit("1/K")
            .at_least(-1)
            .at_most(1);
    }

    void prepare(const DeviceSetup& device) override {
        const Drive* drive = device.source.drive();
        calibration_kelvin_ = device.calibration_kelvin;
        course_.prepare(drive != nullptr ? drive->nominal_kelvin() : room_kelvin);
        if (drive == nullptr || drive->lowest_kelvin() == drive->highest_kelvin()) {
            // Measured for 1 ns pulses by Rehm et al., arXiv:2310.18779.
            sensitivity_ = sensitivity_.value_or(0.006);
        } else if (!sensitivity_) {
            for (const double kelvin : course_.kelvins()) {
                drive->require_kelvin(kelvin, "device.noise.temperature");
            }
        }
    }

    Stage stage() const override { return Stage::temperature; }
    double update_interval_s() const override { return course_.step_s(); }

    void apply(Cells& cells) const override {
        const double kelvin = course_.kelvin_at(cells.time_s);
        if (cells.drive != nullptr) {
            const double curve_kelvin = sensitivity_ ? calibration_kelvin_ : kelvin;
            cells.drive->require_kelvin(curve_kelvin, "device.noise.temperature");
            cells.drive->curve(cells.kelvin)
                ->move_to(*cells.drive->curve(curve_kelvin), cells.probability);
        }
        if (sensitivity_) {
            const double shift = 4 * *sensitivity_ * (kelvin - calibration_kelvin_);
            cells.add_to_logit(std::vector<float>(cells.size(), static_cast<float>(shift)));
        }
        cells.kelvin = kelvin;
    }

private:
    TemperatureCourse course_;
    std::optional<double> sensitivity_;
    double calibration_kelvin_ = room_kelvin;
};

const Registration<Temperature> temperature_model(
    "temperature", "The device runs warmer or colder than it was calibrated");

}  // namespace
}  // namespace coinsim
