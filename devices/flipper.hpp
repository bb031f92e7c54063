// Lets a model draw the coins itself, where the built-in uniform numbers will not do.
#pragma once

#include <cstdint>
#include <span>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/devices/flip_kernel.hpp>
#include <coinsim/devices/region.hpp>

namespace coinsim {

/// The cells that one Flipper serves.
struct PatchSite {
    Region region;
    RandomStream stream;
    /// Numbers the array's cells among all devices of the run, for a source that must share
    /// something out: they are `first_device` onwards, of `devices`.
    std::uint64_t first_device = 0;
    std::uint64_t devices = 0;
};

struct Toss {
    std::span<const float> probability;  ///< [row of the request][patch_width]
    Coin* coins;                         ///< [flip][row of the request][patch_width]
};

/// A coin may depend only on its cell, its flip and its probability, and not on what else is
/// asked for, or in which order.
class Flipper {
public:
    virtual ~Flipper() = default;

    /// All tosses see the same randomness. A device with memory has two: after a 0 and a 1.
    virtual void flip(const FlipRequest& request, std::span<const Toss> tosses) = 0;
};

/// A coin is 1 if a uniform word lies below p × 2^32.
class WordFlipper : public Flipper {
public:
    void flip(const FlipRequest& request, std::span<const Toss> tosses) final;

protected:
    /// Writes words[row of the request][patch_width].
    virtual void draw(std::span<const std::uint32_t> rows, std::uint64_t flip,
                      std::uint32_t* words) = 0;
};

}  // namespace coinsim
