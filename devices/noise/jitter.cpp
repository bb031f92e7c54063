// p ← clip(p + σ N), fresh at every flip. The errors are independent, so only their mean shows:
// p + σ [g(p/σ) − g((1 − p)/σ)], where g(x) = E max(N − x, 0) is what clipping takes away.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include <coinsim/devices/cell_model.hpp>
#include <coinsim/devices/tabulated.hpp>

namespace coinsim {
namespace {

class Jitter : public NoiseModel {
public:
    void declare(Parameters& parameters) override {
        parameters.add("sigma", sigma_, "Standard deviation of the probability at each flip")
            .at_least(0)
            .at_most(10)
            .required();
    }

    Stage stage() const override { return Stage::jitter; }

    void apply(Cells& cells) const override {
        static const Tabulated g(0, 8, 4096, mean_excess);
        const auto sigma = static_cast<float>(std::max(sigma_, 1e-30));
        std::vector<float> below(cells.size());
        std::vector<float> above(cells.size());
        for (std::size_t i = 0; i < cells.size(); ++i) {
            below[i] = cells.probability[i] / sigma;
            above[i] = (1 - cells.probability[i]) / sigma;
        }
        g.evaluate(below);
        g.evaluate(above);
        for (std::size_t i = 0; i < cells.size() && sigma_ > 0; ++i) {
            cells.probability[i] += sigma * (below[i] - above[i]);
        }
    }

private:
    static double mean_excess(double x) {
        using std::numbers::sqrt2;
        return std::exp(-x * x / 2) * std::numbers::inv_sqrtpi / sqrt2 -
               x * std::erfc(x / sqrt2) / 2;
    }

    double sigma_ = 0;
};

const Registration<Jitter> jitter_model("jitter", "A fresh error in the probability at every flip");

}  // namespace
}  // namespace coinsim
