// An Ornstein-Uhlenbeck process on each cell's logit: y ← a y + σ √(1 − a²) N, a = exp(−dt/τ).
#include <algorithm>
#include <cmath>

#include <coinsim/devices/cell_model.hpp>

namespace coinsim {
namespace {

class Drift : public NoiseModel {
public:
    void declare(Parameters& parameters) override {
        parameters.add("sigma", sigma_, "Standard deviation of the logit").at_least(0).at_most(100);
        parameters.add("time_constant_s", time_constant_s_, "Time for the drift to forget itself")
            .unit("s")
            .above(0);
    }

    Stage stage() const override { return Stage::drift; }
    std::size_t state_per_cell() const override { return 1; }
    double update_interval_s() const override { return time_constant_s_ / 32; }

    void start(Cells& cells) const override {
        std::ranges::copy(cells.gaussians(), cells.state.begin());
    }

    void advance(Cells& cells) const override {
        const auto kept = static_cast<float>(std::exp(-cells.elapsed_s / time_constant_s_));
        const float fresh = std::sqrt(1 - kept * kept);
        const auto noise = cells.gaussians();
        for (std::size_t i = 0; i < cells.size(); ++i) {
            cells.state[i] = kept * cells.state[i] + fresh * noise[i];
        }
    }

    void apply(Cells& cells) const override {
        cells.add_to_logit(cells.state, static_cast<float>(sigma_));
    }

private:
    double sigma_ = 0.1;
    double time_constant_s_ = 1e-3;
};

const Registration<Drift> drift("drift", "Each cell's bias wanders slowly");

}  // namespace
}  // namespace coinsim
