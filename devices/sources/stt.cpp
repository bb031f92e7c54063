#include <algorithm>

#include <coinsim/devices/physics/fokker_planck.hpp>
#include <coinsim/devices/sources/stt.hpp>

namespace coinsim {

void SttSource::declare(Parameters& parameters) {
    PulsedJunction::declare(parameters);
    declare_duration(parameters, "pulse_width_s", pulse_width_s_, "Of the write pulse");
    declare_duration(parameters, "reset_width_s", reset_width_s_, "Of the reset pulse");
    declare_duration(parameters, "read_time_s", read_time_s_, "For settling and sensing");
    parameters
        .add("reset_current_a", reset_current_a_,
             "Null is the one that fails once in a million, and those failures are left out")
        .unit("A")
        .at_least(0)
        .at_most(1);
}

void SttSource::prepare(const DeviceSetup& device) {
    PulsedJunction::prepare(device);
    if (reset_current_a_) {
        const ReducedPulse reset{reduced(reset_width_s_),
                                 *reset_current_a_ / layer.critical_current_a()};
        const double failure =
            1 - FokkerPlanck::in_upper_well(layer.barrier(room_kelvin)).switched(reset);
        reset_failure_ =
            failure < curve_floor ? 0 : static_cast<float>(std::min(failure, 1 - curve_floor));
    }
}

/// If a pulse switches with chance q and a reset fails with chance f, a 1 follows a 0 with
/// chance q, and a 1 with chance q + f (1 − q).
void SttSource::apply(Cells& cells) const {
    const float failure = reset_failure_;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const float q = cells.probability[i];
        cells.correlation[i] = failure * (1 - q);
        cells.probability[i] = q / (q + (1 - failure) * (1 - q));
    }
}

std::vector<Cost> SttSource::events(const Operation& operation) const {
    const double reset_a = reset_current_a_
                               ? *reset_current_a_
                               : layer.critical_current_a() *
                                     FokkerPlanck::in_upper_well(layer.barrier(room_kelvin))
                                         .current_for(1 - curve_floor, reduced(reset_width_s_));
    return {
        {"reset", "stt_reset_j", 1, reset_a * reset_a * resistance_ohm * reset_width_s_,
         "I² R t of the reset pulse"},
        {"write", "stt_write_j", 1, operation.mean_square_drive * resistance_ohm * pulse_width_s_,
         "I² R t of the write pulse, averaged over the cells"},
        {"read", "coin_read_j"}};
}

SwitchingCurve SttSource::curve_at(double kelvin) const {
    return FokkerPlanck::in_upper_well(layer.barrier(kelvin))
        .curve(reduced(pulse_width_s_), layer.critical_current_a());
}

namespace {

const Registration<SttSource> stt_source(
    "stt", "Reset, then a spin-transfer pulse; solved by the Fokker-Planck equation");

}  // namespace
}  // namespace coinsim
