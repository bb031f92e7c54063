// A coin with no reset. A pulse tips the magnet into its hard plane, and it then falls either way,
// leaning with a small current through the junction.
#pragma once

#include <coinsim/devices/sources/pulsed_junction.hpp>

namespace coinsim {

class ReleasedJunction : public PulsedJunction {
public:
    void declare(Parameters& parameters) override;
    void prepare(const DeviceSetup& device) override;
    void apply(Cells& cells) const override;

    double period_s() const override { return pulse_width_s_ + relax_time_s_; }
    std::vector<Cost> events(const Operation& operation) const override;

protected:
    ReleasedJunction(double pulse_width_s, double relax_time_s)
        : pulse_width_s_(pulse_width_s), relax_time_s_(relax_time_s) {}

    /// The pulse's strength, as a multiple of that which just cancels the anisotropy.
    virtual double overdrive() const = 0;
    virtual double pulse_power_w() const = 0;

private:
    SwitchingCurve curve_at(double kelvin) const override;

    double pulse_width_s_;
    double relax_time_s_;
    float memory_ = 0;
};

}  // namespace coinsim
