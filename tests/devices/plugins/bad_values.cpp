#include <cmath>

#include <coinsim/core/plugin.hpp>
#include <coinsim/devices/coin_source.hpp>

namespace {

/// Sets one cell to the square root of `square`, from the tenth nanosecond on.
struct Root : coinsim::CoinSource {
    double square = 0;

    void declare(coinsim::Parameters& parameters) override {
        parameters.add("square", square, "Of the probability");
    }
    double update_interval_s() const override { return 1e-8; }
    void apply(coinsim::Cells& cells) const override {
        cells.probability[3] = cells.time_s > 0 ? static_cast<float>(std::sqrt(square)) : 0.5F;
    }
    std::vector<coinsim::Cost> events(const coinsim::Operation& /*operation*/) const override {
        return {};
    }
};

const coinsim::Registration<Root> root("root", "Can give a bad probability");

}  // namespace

COINSIM_PLUGIN
