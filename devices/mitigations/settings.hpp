// The remedies for a device's faults that a study can ask for.
#pragma once

#include <cstdint>
#include <optional>

#include <coinsim/core/parameters.hpp>

namespace coinsim {

/// Flips are spaced first, then XORed across devices, then paired.
struct Conditioning {
    /// A fair, independent device needs this many flips for each von Neumann coin, on average.
    static constexpr std::uint64_t flips_per_paired_coin = 4;
    /// Each cell queues this many von Neumann coins, since they come at uneven times.
    static constexpr std::uint64_t queue_depth = 31;

    std::uint64_t spacing = 1;
    std::uint64_t xor_devices = 1;
    bool von_neumann = false;

    /// Consecutive flips of one device that go into a coin.
    std::uint64_t flips_per_coin() const {
        return spacing * (von_neumann ? flips_per_paired_coin : 1);
    }
    bool is_only_for_fair_coins() const { return xor_devices > 1 || von_neumann; }
};

struct Trim {
    std::optional<std::uint64_t> flips;
    std::optional<double> interval_s;

    void declare(Parameters& parameters);

    /// How many coins come between two trims; none if there is only the first.
    std::optional<std::uint64_t> coins_between(double coin_interval_s) const;
};

}  // namespace coinsim
