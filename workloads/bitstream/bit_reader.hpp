// The test bench's SystemC module: it reads a coin array without pause, as a logic analyser would.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include <coinsim/models/sockets.hpp>
#include <coinsim/models/unit.hpp>
#include <coinsim/workloads/bitstream/bit_analyser.hpp>

namespace coinsim {

class BitReader : public Unit {
public:
    InitiatorSocket socket;

    /// One transaction carries at most `block` flips of the array.
    BitReader(const sc_core::sc_module_name& name, const Clock& clock, BitAnalyser& analyser,
              std::uint64_t block, std::function<void(double)> progress);

    /// An instrument is no part of the chip, and costs nothing.
    void account(Ledger& /*ledger*/) const override {}

private:
    std::optional<std::uint64_t> read_block();

    BitAnalyser& analyser_;
    std::uint64_t block_;
    std::function<void(double)> progress_;
};

}  // namespace coinsim
