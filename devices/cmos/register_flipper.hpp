// Coins from a comparator and a generator that is the XOR of shift registers.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <coinsim/devices/cmos/shift_register_kernel.hpp>
#include <coinsim/devices/flipper.hpp>

namespace coinsim {

struct Generator {
    std::vector<ShiftRegister> registers;
    int word_bits = 32;  ///< The newest bits that are compared; the oldest of them is highest.
    std::uint64_t cells_per_generator = 1;  ///< Neighbours in a row, which see the same word.
};

/// Every generator steps at every flip. A row that nobody looked at jumps ahead when it wakes.
std::unique_ptr<Flipper> register_flipper(const Generator& generator, const PatchSite& site);

/// What `flips` flips do to the register's word.
BitMatrix jump_matrix(const ShiftRegister& shape, std::uint64_t flips);

/// Taps that give a register of this width, from 2 to 32, its longest period.
std::vector<int> maximal_taps(int width);
/// L'Ecuyer's combined Tausworthe generator, which Boost.Random calls taus88.
std::vector<ShiftRegister> taus88_registers();

}  // namespace coinsim
