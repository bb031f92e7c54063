// A voltage across the junction turns its anisotropy into 1 − V/Vc times that at rest. The pulse
// follows arXiv:2211.16588.
#include <coinsim/devices/sources/released_junction.hpp>

namespace coinsim {
namespace {

class Vcma : public ReleasedJunction {
public:
    Vcma() : ReleasedJunction(30e-9, 30e-9) {}

    void declare(Parameters& parameters) override {
        ReleasedJunction::declare(parameters);
        parameters.add("pulse_voltage_v", voltage_v_, "V, across the junction")
            .unit("V")
            .at_least(0)
            .at_most(100);
        parameters
            .add("critical_voltage_v", critical_voltage_v_, "Vc, which just removes the barrier")
            .unit("V")
            .at_least(1e-3)
            .at_most(100);
    }

private:
    double overdrive() const override { return voltage_v_ / critical_voltage_v_; }
    double pulse_power_w() const override { return voltage_v_ * voltage_v_ / resistance_ohm; }

    double voltage_v_ = 1.5;
    double critical_voltage_v_ = 0.75;
};

const Registration<Vcma> vcma_source(
    "vcma", "A voltage pulse removes the barrier, and the magnet then falls either way");

}  // namespace
}  // namespace coinsim
