// logit ← logit + σ N, with one N for a whole tile, row, column or array, fresh at every flip.
#include <coinsim/core/error.hpp>
#include <coinsim/devices/drive/bias_shift.hpp>

namespace coinsim {
namespace {

class CommonMode : public NoiseModel {
public:
    void declare(Parameters& parameters) override {
        sigma_.declare(parameters, "sigma", "Standard deviation of the shared noise");
        parameters.choice("scope", scope_, {"tile", "row", "column", "array"},
                          "The cells that share it");
    }

    void prepare(const DeviceSetup& device) override {
        sigma_.prepare(device.source, "common_mode");
        if (!sigma_.is_given()) {
            throw InputError("device.noise.common_mode has no size. Give sigma, for example.");
        }
    }

    Stage stage() const override { return Stage::common_mode; }
    double update_interval_s() const override { return every_flip; }

    void apply(Cells& cells) const override { sigma_.apply(cells, cells.shared_gaussians(scope_)); }

private:
    BiasShift sigma_;
    Sharing scope_ = Sharing::tile;
};

const Registration<CommonMode> common_mode_model(
    "common_mode", "Noise that many cells share at each flip, as from a supply line");

}  // namespace
}  // namespace coinsim
