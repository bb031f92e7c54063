#include <coinsim/core/plugin.hpp>
#include <coinsim/core/registry.hpp>

namespace {

struct Nothing : coinsim::Model {
    static constexpr std::string_view kind = "noise model";
    void declare(coinsim::Parameters& /*parameters*/) override {}
};

const coinsim::Registration<Nothing> first("innocent", "Comes before the duplicate");
const coinsim::Registration<Nothing> second("drift", "Takes a built-in's name");

}  // namespace

COINSIM_PLUGIN
