// With chance ρ a cell repeats its last flip, so flips k apart have correlation ρ^k. A negative ρ
// makes flips alternate, as far as their probability allows.
#include <algorithm>

#include <coinsim/devices/cell_model.hpp>

namespace coinsim {
namespace {

class Autocorrelation : public NoiseModel {
public:
    void declare(Parameters& parameters) override {
        parameters.add("rho", rho_, "Lag-1 correlation of one cell's flips")
            .above(-1)
            .below(1)
            .required();
    }

    Stage stage() const override { return Stage::chain; }

    void apply(Cells& cells) const override {
        const auto rho = static_cast<float>(rho_);
        for (float& correlation : cells.correlation) {
            correlation = std::max(correlation + rho * (1 - correlation), -1.0F);
        }
    }

private:
    double rho_ = 0;
};

const Registration<Autocorrelation> autocorrelation(
    "autocorrelation", "A flip leans towards the one before it; the mean is unchanged");

}  // namespace
}  // namespace coinsim
