// Independent flips at exactly the programmed probability.
#include <coinsim/devices/sources/flat_energy.hpp>

namespace coinsim {
namespace {

class Ideal : public FlatEnergySource {};

const Registration<Ideal> ideal_source("ideal", "Independent flips at the programmed probability");

}  // namespace
}  // namespace coinsim
