// A charge trap beside each junction. It fills and empties at random, and moves the cell's logit
// by +shift while it is full and by −shift while it is empty.
#include <cmath>

#include <coinsim/core/plugin.hpp>
#include <coinsim/devices/cell_model.hpp>

namespace {

class Trap : public coinsim::NoiseModel {
public:
    void declare(coinsim::Parameters& parameters) override {
        parameters.add("shift", shift_, "Change of the logit").at_least(0).at_most(100);
        parameters.add("dwell_time_s", dwell_time_s_, "Mean time in each state").unit("s").above(0);
    }

    coinsim::Stage stage() const override { return coinsim::Stage::drift; }
    std::size_t state_per_cell() const override { return 1; }
    double update_interval_s() const override { return dwell_time_s_ / 32; }

    void start(coinsim::Cells& cells) const override {
        const auto lots = cells.uniforms();
        for (std::size_t i = 0; i < cells.size(); ++i) {
            cells.state[i] = lots[i] < 0.5F ? -1 : 1;
        }
    }

    /// The chance of an odd number of jumps in time t is (1 − exp(−2t / dwell)) / 2.
    void advance(coinsim::Cells& cells) const override {
        const auto jump = static_cast<float>(-std::expm1(-2 * cells.elapsed_s / dwell_time_s_) / 2);
        const auto lots = cells.uniforms();
        for (std::size_t i = 0; i < cells.size(); ++i) {
            cells.state[i] *= lots[i] < jump ? -1 : 1;
        }
    }

    void apply(coinsim::Cells& cells) const override {
        cells.add_to_logit(cells.state, static_cast<float>(shift_));
    }

private:
    double shift_ = 0.5;
    double dwell_time_s_ = 1e-3;
};

const coinsim::Registration<Trap> trap("trap", "A charge trap makes each cell's bias jump");

}  // namespace

COINSIM_PLUGIN
