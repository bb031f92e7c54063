// Fixed differences between cells: logit ← logit × exp(σ_slope N₁) + σ N₂, and
// dwell ← dwell × exp(σ_dwell N₃).
#include <algorithm>
#include <cmath>
#include <vector>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/drive/bias_shift.hpp>
#include <coinsim/devices/probability_kernel.hpp>

namespace coinsim {
namespace {

class Variation : public NoiseModel {
public:
    void declare(Parameters& parameters) override {
        sigma_.declare(parameters, "sigma", "Standard deviation of a cell's offset");
        parameters.add("slope_sigma", slope_sigma_, "The same for ln(slope of the logit)")
            .at_least(0)
            .at_most(5);
        parameters.add("dwell_sigma", dwell_sigma_, "The same for ln(dwell time)")
            .at_least(0)
            .at_most(10);
    }

    void prepare(const DeviceSetup& device) override {
        sigma_.prepare(device.source, "variation");
        if (!sigma_.is_given() && !slope_sigma_ && !dwell_sigma_) {
            throw InputError("device.noise.variation has no size. Give sigma, for example.");
        }
        if (dwell_sigma_ && !device.source.has_dwell_time()) {
            throw InputError(
                "device.noise.variation.dwell_sigma is {}, but this source has no dwell time. "
                "Remove it, or use the type \"telegraph\".",
                *dwell_sigma_);
        }
    }

    Stage stage() const override { return Stage::variation; }

    void apply(Cells& cells) const override {
        if (slope_sigma_) {
            std::vector<float> shift(cells.probability.begin(), cells.probability.end());
            take_logits(shift);
            const std::vector<float> slope = log_normal(cells.gaussians(1), *slope_sigma_);
            for (std::size_t i = 0; i < cells.size(); ++i) {
                shift[i] *= slope[i] - 1;
            }
            cells.add_to_logit(shift);
        }
        sigma_.apply(cells, cells.gaussians(0));
        if (dwell_sigma_) {
            std::ranges::transform(cells.dwell_factor,
                                   log_normal(cells.gaussians(2), *dwell_sigma_),
                                   cells.dwell_factor.begin(), std::multiplies());
        }
    }

private:
    static std::vector<float> log_normal(std::span<const float> normal, double sigma) {
        std::vector<float> values(normal.size());
        std::ranges::transform(normal, values.begin(),
                               [scale = static_cast<float>(sigma)](float n) { return scale * n; });
        take_exponentials(values);
        return values;
    }

    BiasShift sigma_;
    std::optional<double> slope_sigma_;
    std::optional<double> dwell_sigma_;
};

const Registration<Variation> variation_model("variation",
                                              "Each cell has a fixed error of its own");

}  // namespace
}  // namespace coinsim
