// A current in a heavy-metal strip tips the magnet by spin-orbit torque. The torque is treated as
// an anisotropy of 1 − J/Jc times that at rest. Sizes and times follow arXiv:2211.16588.
#include <coinsim/devices/sources/released_junction.hpp>

namespace coinsim {
namespace {

class Sot : public ReleasedJunction {
public:
    Sot() : ReleasedJunction(10e-9, 15e-9) {}

    void declare(Parameters& parameters) override {
        ReleasedJunction::declare(parameters);
        parameters.add("current_density_a_per_m2", density_, "J, in the strip")
            .unit("A/m²")
            .at_least(0)
            .at_most(1e14);
        parameters
            .add("critical_density_a_per_m2", critical_density_, "Jc, which just tips the magnet")
            .unit("A/m²")
            .at_least(1e8)
            .at_most(1e14);
        parameters.add("strip_width_m", width_m_, "Across the current")
            .unit("m")
            .above(0)
            .at_most(1e-3);
        parameters.add("strip_thickness_m", thickness_m_, "Of the heavy metal")
            .unit("m")
            .above(0)
            .at_most(1e-6);
        parameters.add("strip_resistance_ohm", strip_ohm_, "From end to end")
            .unit("ohm")
            .above(0)
            .at_most(1e9);
    }

private:
    double overdrive() const override { return density_ / critical_density_; }

    double pulse_power_w() const override {
        const double current_a = density_ * width_m_ * thickness_m_;
        return current_a * current_a * strip_ohm_;
    }

    double density_ = 5e11;
    double critical_density_ = 1.25e11;
    double width_m_ = 100e-9;
    double thickness_m_ = 3e-9;
    double strip_ohm_ = 667;
};

const Registration<Sot> sot_source(
    "sot", "A spin-orbit pulse tips the magnet, which then falls either way");

}  // namespace
}  // namespace coinsim
