// Independent flips at exactly the programmed probability.
#include <coinsim/devices/cell_model.hpp>

namespace coinsim {
namespace {

class Ideal : public CoinSource {
public:
    void declare(Parameters& /*parameters*/) override {}

    std::vector<DeviceEvent> events() const override {
        return {{"write", "coin_write_j"}, {"read", "coin_read_j"}};
    }
};

const Registration<Ideal> ideal("ideal", "Independent flips at the programmed probability");

}  // namespace
}  // namespace coinsim
