// What the junctions that are written by pulses share: a free layer that a current biases.
#pragma once

#include <string>

#include <coinsim/devices/coin_source.hpp>
#include <coinsim/devices/drive/drive.hpp>
#include <coinsim/devices/physics/free_layer.hpp>

namespace coinsim {

class PulsedJunction : public CoinSource {
public:
    void declare(Parameters& parameters) override {
        layer.declare(parameters);
        parameters.add("resistance_ohm", resistance_ohm, "Of the junction")
            .unit("ohm")
            .above(0)
            .at_most(1e12);
    }

    void prepare(const DeviceSetup& /*device*/) override { layer.check(); }

    double min_probability() const override { return usual_drive_reach; }
    const Drive* drive() const override { return &drive_; }

protected:
    static void declare_duration(Parameters& parameters, std::string name, double& seconds,
                                 std::string meaning) {
        parameters.add(std::move(name), seconds, std::move(meaning))
            .unit("s")
            .at_least(1e-11)
            .at_most(1);
    }

    /// t / τD
    double reduced(double seconds) const { return seconds / layer.relaxation_time_s(); }
    virtual SwitchingCurve curve_at(double kelvin) const = 0;

    FreeLayer layer;
    double resistance_ohm = 5000;

private:
    Drive drive_{DriveUnit::ampere, [this](double kelvin) { return curve_at(kelvin); }};
};

}  // namespace coinsim
