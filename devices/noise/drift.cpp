// An Ornstein-Uhlenbeck process on each cell's bias: y ← a y + σ √(1 − a²) N, a = exp(−dt/τ).
// Equal processes a decade apart sum to 1/f noise. Ageing adds rate × (age + t) to every cell.
#include <algorithm>
#include <cmath>
#include <vector>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/drive/bias_shift.hpp>

namespace coinsim {
namespace {

class Drift : public NoiseModel {
public:
    void declare(Parameters& parameters) override {
        const auto wanders = [this] { return sigma_.is_given(); };
        sigma_.declare(parameters, "sigma", "Standard deviation of the wandering");
        parameters.add("time_constant_s", time_constant_s_, "Time for the drift to forget itself")
            .unit("s")
            .at_least(1e-15)
            .at_most(1e12)
            .only_if(wanders, "the drift has a sigma");
        parameters
            .add("decades", decades_, "Makes it 1/f noise, over this many decades of longer times")
            .at_least(0)
            .at_most(20)
            .only_if(wanders, "the drift has a sigma");
        ageing_.declare(parameters, "ageing", "Steady change of every cell", BiasShift::Sign::any,
                        true);
        parameters.add("age_s", age_s_, "Age of the device at its first flip")
            .unit("s")
            .at_least(0)
            .at_most(1e12)
            .only_if([this] { return ageing_.is_given(); }, "the drift has a rate of ageing");
        parameters.add("steps", steps_, "Updates in each time constant")
            .at_least(1)
            .at_most(4096)
            .only_if(wanders, "the drift has a sigma");
    }

    void prepare(const DeviceSetup& device) override {
        sigma_.prepare(device.source, "drift");
        ageing_.prepare(device.source, "drift");
        if (!sigma_.is_given() && !ageing_.is_given()) {
            throw InputError("device.noise.drift has no size. Give sigma or ageing_per_s.");
        }
        constexpr double ageing_step = 1e-3;  // Of the logit.
        processes_ = sigma_.size_in_logits() > 0 ? decades_ + 1 : 0;
        interval_s_ = std::min(processes_ > 0 ? time_constant_s_ / steps_ : never,
                               ageing_step / ageing_.size_in_logits());
    }

    Stage stage() const override { return Stage::drift; }
    std::size_t state_per_cell() const override { return processes_; }
    double update_interval_s() const override { return interval_s_; }

    void start(Cells& cells) const override {
        for (std::size_t k = 0; k < processes_; ++k) {
            std::ranges::copy(cells.gaussians(k), cells.variable(k).begin());
        }
    }

    /// A slow process moves only at every `stride`-th update.
    void advance(Cells& cells) const override {
        for (std::size_t k = 0; k < processes_; ++k) {
            const double tau = time_constant_s_ * std::pow(10.0, k);
            const double stride = std::clamp(std::round(tau / steps_ / cells.elapsed_s), 1.0, 1e18);
            if (cells.update % static_cast<std::uint64_t>(stride) == 0) {
                relax(cells.variable(k), stride * cells.elapsed_s / tau, cells.gaussians(k));
            }
        }
    }

    void apply(Cells& cells) const override {
        if (processes_ == 1) {
            sigma_.apply(cells, cells.state);
        } else if (processes_ > 1) {
            sigma_.apply(cells, sum_of_processes(cells), 1 / std::sqrt(processes_));
        }
        if (ageing_.is_given()) {
            ageing_.apply(cells, std::vector<float>(cells.size(), 1), age_s_ + cells.time_s);
        }
    }

private:
    static void relax(std::span<float> y, double time_constants, std::span<const float> noise) {
        const auto kept = static_cast<float>(std::exp(-time_constants));
        const float fresh = std::sqrt(1 - kept * kept);
        for (std::size_t i = 0; i < y.size(); ++i) {
            y[i] = kept * y[i] + fresh * noise[i];
        }
    }

    std::vector<float> sum_of_processes(const Cells& cells) const {
        std::vector<float> sum(cells.size());
        for (std::size_t k = 0; k < processes_; ++k) {
            std::ranges::transform(sum, cells.variable(k), sum.begin(), std::plus());
        }
        return sum;
    }

    BiasShift sigma_;
    double time_constant_s_ = 1e-3;
    int decades_ = 0;
    BiasShift ageing_;
    double age_s_ = 0;
    int steps_ = 32;
    std::size_t processes_ = 0;
    double interval_s_ = never;
};

const Registration<Drift> drift_model("drift", "Each cell's bias wanders slowly, or ages");

}  // namespace
}  // namespace coinsim
