#include <coinsim/core/plugin.hpp>

COINSIM_PLUGIN
