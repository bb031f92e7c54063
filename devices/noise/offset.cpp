// p ← p + offset, clipped to [0, 1].
#include <algorithm>

#include <coinsim/devices/cell_model.hpp>

namespace coinsim {
namespace {

class Offset : public NoiseModel {
public:
    void declare(Parameters& parameters) override {
        parameters.add("p", offset_, "Added to every probability")
            .at_least(-1)
            .at_most(1)
            .required();
    }

    Stage stage() const override { return Stage::drift; }

    void apply(Cells& cells) const override {
        const auto offset = static_cast<float>(offset_);
        for (float& p : cells.probability) {
            p = std::min(std::max(p + offset, 0.0F), 1.0F);
        }
    }

private:
    double offset_ = 0;
};

const Registration<Offset> offset_model("offset", "A constant error in every probability");

}  // namespace
}  // namespace coinsim
