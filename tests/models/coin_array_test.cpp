#include <functional>
#include <vector>

#include <gtest/gtest.h>

#include <coinsim/models/coin_array.hpp>
#include <coinsim/models/simulation.hpp>

#include "support/settings.hpp"

namespace coinsim {
namespace {

/// Reads `bytes` coins once, and waits for them.
class CoinReader : public Unit {
public:
    InitiatorSocket socket{"socket"};
    std::vector<std::uint8_t> bits;

    CoinReader(const sc_core::sc_module_name& name, const Clock& clock, std::size_t bytes)
        : Unit(name, clock), bits(bytes) {
        start_process("read", [this] { return read(); });
    }

    void account(Ledger& /*ledger*/) const override {}

private:
    std::optional<std::uint64_t> read() {
        if (std::exchange(done_, true)) {
            return {};
        }
        tlm::tlm_generic_payload payload;
        payload.set_read();
        payload.set_data_ptr(bits.data());
        payload.set_data_length(bits.size());
        sc_core::sc_time delay;
        socket.transport(payload, delay);
        return clock().cycles(delay);
    }

    bool done_ = false;
};

TEST(CoinArray, AReadTakesOneDevicePeriodForEachFlip) {
    for (const double clock_hz : {1e9, 3e9}) {
        Simulation simulation(clock_hz);
        CoinArray coins("coins", simulation.clock(),
                        test::configured<Device>(R"({"period_s": 3e-9})"), {1, 2});
        coins.program(std::vector{0.0F, 1.0F}, RandomStream(1));
        CoinReader reader("reader", simulation.clock(), 6);
        reader.socket.bind(coins.socket);
        EXPECT_EQ(simulation.run(), clock_hz == 1e9 ? 9 : 27);
        EXPECT_THAT(reader.bits, testing::ElementsAre(0, 1, 0, 1, 0, 1));
        EXPECT_EQ(coins.flips(), 6);
    }
}

TEST(CoinArray, RefusesAReadOfPartOfAFlipWithTheErrorsOwnType) {
    Simulation simulation(1e9);
    CoinArray coins("coins", simulation.clock(), Device::ideal(), {1, 2});
    coins.program(std::vector{0.5F}, RandomStream(1));
    CoinReader reader("reader", simulation.clock(), 3);
    reader.socket.bind(coins.socket);
    EXPECT_THROW(simulation.run(), std::logic_error);
}

}  // namespace
}  // namespace coinsim
