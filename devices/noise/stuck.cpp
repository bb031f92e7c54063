// A share of the cells, chosen at random for each chip, always give 0 or always give 1.
#include <coinsim/core/error.hpp>
#include <coinsim/devices/cell_model.hpp>

namespace coinsim {
namespace {

class Stuck : public NoiseModel {
public:
    void declare(Parameters& parameters) override {
        parameters.add("at_0", at_0_, "Share of the cells that give only 0").at_least(0).at_most(1);
        parameters.add("at_1", at_1_, "Share of the cells that give only 1").at_least(0).at_most(1);
    }

    void prepare(const DeviceSetup& /*device*/) override {
        if (at_0_ + at_1_ > 1) {
            throw InputError(
                "device.noise.stuck.at_0 and at_1 are {} and {}, but together must be at most 1",
                at_0_, at_1_);
        }
    }

    Stage stage() const override { return Stage::stuck; }
    std::size_t state_per_cell() const override { return 2; }

    /// The state is 1 for a cell that works, and then 1 for a cell that is stuck at 1.
    void start(Cells& cells) const override {
        const auto lots = cells.uniforms();
        for (std::size_t i = 0; i < cells.size(); ++i) {
            cells.variable(0)[i] = lots[i] > at_0_ && lots[i] < 1 - at_1_ ? 1 : 0;
            cells.variable(1)[i] = lots[i] >= 1 - at_1_ ? 1 : 0;
        }
    }

    void apply(Cells& cells) const override {
        const auto works = cells.variable(0);
        const auto stuck_at_1 = cells.variable(1);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            cells.probability[i] = works[i] * cells.probability[i] + stuck_at_1[i];
            cells.correlation[i] *= works[i];
        }
    }

private:
    double at_0_ = 0;
    double at_1_ = 0;
};

const Registration<Stuck> stuck_model("stuck", "Some cells always give the same bit");

}  // namespace
}  // namespace coinsim
