// The conditioning that the block's coins get when the study sets none.
#pragma once

#include <string>

#include <coinsim/devices/device.hpp>

namespace coinsim::mcmc {

/// Perfect coins and pseudo-random generators get none. Other devices are read far enough apart
/// for their correlation to fall below 0.001, and then paired, which removes their bias. A stuck
/// cell never gives a pair, and pairing leaves neighbours correlated, so a device with a model of
/// the last stage gets the XOR of four devices instead.
Device conditioned(const Device& device, double clock_hz);

std::string describe(const Conditioning& conditioning);

}  // namespace coinsim::mcmc
