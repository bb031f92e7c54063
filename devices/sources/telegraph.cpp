// A superparamagnetic junction. It leaves its two states at rates exp(±x) / dwell, so
// p = 1 / (1 + exp(−2x)), and reads Ts apart have ρ = exp(−Ts / (dwell √(p (1 − p)))).
#include <algorithm>
#include <cmath>

#include <coinsim/devices/coin_source.hpp>
#include <coinsim/devices/drive/drive.hpp>
#include <coinsim/devices/probability_kernel.hpp>

namespace coinsim {
namespace {

class Telegraph : public CoinSource {
public:
    void declare(Parameters& parameters) override {
        parameters
            .add("dwell_time_s", dwell_time_s_, "Mean time in each state at p = 0.5 and 300 K")
            .unit("s")
            .at_least(1e-15)
            .at_most(1e6);
        parameters.add("attempt_time_s", attempt_time_s_, "τ0 in dwell = τ0 exp(barrier / kT)")
            .unit("s")
            .at_least(1e-15)
            .at_most(1e-3);
        parameters.add("current_scale_a", current_scale_a_, "The bias current for x = 1 at 300 K")
            .unit("A")
            .at_least(1e-12)
            .at_most(1);
        parameters.add("resistance_ohm", resistance_ohm_, "Of the junction")
            .unit("ohm")
            .above(0)
            .at_most(1e12);
    }

    bool has_dwell_time() const override { return true; }
    double min_probability() const override { return usual_drive_reach; }
    const Drive* drive() const override { return &drive_; }

    void apply(Cells& cells) const override {
        const auto dwells = static_cast<float>(cells.flip_interval_s / dwell_time_s(cells.kelvin));
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const float p = cells.probability[i];
            const float spread = cells.dwell_factor[i] * std::sqrt(p * (1 - p));
            cells.correlation[i] = -dwells / (spread + 1e-30F);
        }
        take_exponentials(cells.correlation);
        for (float& rho : cells.correlation) {
            rho = rho < 1e-9F ? 0 : rho;  // Too small for a float beside 1, and slow to simulate.
        }
    }

    /// The bias current flows all the time, not only while the cell is read.
    std::vector<Cost> events(const Operation& operation) const override {
        const double bias_j =
            operation.mean_square_drive * resistance_ohm_ * operation.flip_interval_s;
        return {{"write", "telegraph_bias_j", 1, bias_j, "I² R over the flip interval"},
                {"read", "coin_read_j"}};
    }

private:
    double dwell_time_s(double kelvin) const {
        const double barrier = std::max(std::log(dwell_time_s_ / attempt_time_s_), 0.0);
        return dwell_time_s_ * std::exp(barrier * (room_kelvin / kelvin - 1));
    }

    SwitchingCurve curve_at(double kelvin) const {
        const double current_per_logit = current_scale_a_ * kelvin / room_kelvin / 2;
        const double highest = curve_logit(1) * current_per_logit;
        return {-highest, highest, [&](double current) { return current / current_per_logit; }};
    }

    double dwell_time_s_ = 1e-8;
    double attempt_time_s_ = 1e-9;
    double current_scale_a_ = 2e-6;
    double resistance_ohm_ = 1e4;
    Drive drive_{DriveUnit::ampere, [this](double kelvin) { return curve_at(kelvin); }};
};

const Registration<Telegraph> telegraph_source(
    "telegraph", "A superparamagnetic junction that hops between two states by itself");

}  // namespace
}  // namespace coinsim
