// A spin-transfer-torque coin: reset the junction, send a pulse that may switch it, and read it.
#pragma once

#include <optional>

#include <coinsim/devices/sources/pulsed_junction.hpp>

namespace coinsim {

class SttSource : public PulsedJunction {
public:
    void declare(Parameters& parameters) override;
    void prepare(const DeviceSetup& device) override;
    void apply(Cells& cells) const override;

    double period_s() const override { return reset_width_s_ + pulse_width_s_ + read_time_s_; }
    std::vector<Cost> events(const Operation& operation) const override;

protected:
    double pulse_width_s() const { return pulse_width_s_; }

private:
    SwitchingCurve curve_at(double kelvin) const override;

    double pulse_width_s_ = 2e-9;
    double reset_width_s_ = 5e-9;
    double read_time_s_ = 3e-9;
    std::optional<double> reset_current_a_;
    float reset_failure_ = 0;
};

}  // namespace coinsim
