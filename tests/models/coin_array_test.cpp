#include <functional>
#include <vector>

#include <gtest/gtest.h>

#include <coinsim/models/coin_array.hpp>
#include <coinsim/models/simulation.hpp>

#include "support/files.hpp"
#include "support/settings.hpp"

namespace coinsim {
namespace {

/// Reads `bytes` coins once, at `first_cycle`, and waits for them.
class CoinReader : public Unit {
public:
    InitiatorSocket socket{"socket"};
    std::vector<std::uint8_t> bits;
    std::uint64_t first_cycle = 0;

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
        sc_core::sc_time delay = clock().duration(first_cycle);
        socket.read(bits, delay);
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

/// Ageing moves the logit to 2 while nobody reads. A pair is then unequal less often, and a coin
/// takes 1 / (p (1 − p)) = 9.5 flips, not 4. Waiting for the slowest queue adds under 15%.
TEST(CoinArray, PairedDevicesAgeWhileNobodyReads) {
    Simulation simulation(1e9);
    const auto device = test::configured<Device>(
        R"({"noise": {"drift": {"ageing_per_s": 2}}, "conditioning": {"von_neumann": true}})");
    CoinArray coins("coins", simulation.clock(), device, {1, 16});
    coins.program(std::vector{0.5F}, RandomStream(1));
    CoinReader reader("reader", simulation.clock(), std::size_t{16} * 4000);
    reader.first_cycle = 1'000'000'000;
    reader.socket.bind(coins.socket);
    const auto cycles = static_cast<double>(simulation.run() - reader.first_cycle);
    EXPECT_GT(cycles, 4000 * 9.5);
    EXPECT_LT(cycles, 4000 * 9.5 * 1.15);
    EXPECT_NEAR(coins.flips(), 16 * cycles, 16 * 4);
}

/// Reads some fair coins from each of 1 × 16 cells, at 1 GHz.
struct CoinBill {
    Technology technology;
    std::uint64_t cycles = 0;
    double flips = 0;
    std::vector<LedgerLine> lines;
    double area_m2 = 0;

    CoinBill(std::string_view device, std::size_t coins_per_cell) {
        Simulation simulation(1e9);
        CoinArray coins("coins", simulation.clock(), test::configured<Device>(device), {1, 16});
        coins.program(std::vector{0.5F}, RandomStream(1));
        CoinReader reader("reader", simulation.clock(), 16 * coins_per_cell);
        reader.socket.bind(coins.socket);
        cycles = simulation.run();
        flips = coins.flips();
        const Ledger ledger = simulation.account(technology);
        lines = ledger.energy_lines();
        area_m2 = total_of(ledger.area_lines());
    }

    /// In fJ for each flip of a device.
    double energy(std::string_view event, std::string_view component = "coins") const {
        const auto line = std::ranges::find_if(lines, [&](const LedgerLine& candidate) {
            return candidate.component == component && candidate.event == event;
        });
        return line == lines.end() ? 0 : line->total() / flips * 1e15;
    }
};

TEST(CoinCosts, AnSttFlipTakesItsPulsesEnergyAndTime) {
    const CoinBill bill(R"({"type": "stt"})", 10);
    const double current_a = 2.5705 * 38.1834e-6;
    EXPECT_EQ(bill.cycles, 100);
    EXPECT_NEAR(bill.energy("write"), current_a * current_a * 5000 * 2e-9 * 1e15, 0.02);
    EXPECT_GT(bill.energy("reset"), bill.energy("write"));
    EXPECT_NEAR(bill.energy("read"), 18, 1e-9);
}

TEST(CoinCosts, SotAndVcmaPayForTheirPulses) {
    EXPECT_NEAR(CoinBill(R"({"type": "sot"})", 1).energy("reset"), 150.075, 1e-6);
    EXPECT_NEAR(CoinBill(R"({"type": "vcma"})", 1).energy("reset"), 13500, 1e-6);
    EXPECT_EQ(CoinBill(R"({"type": "vcma"})", 1).cycles, 60);
}

TEST(CoinCosts, TheWiringOfAnLfsrDecidesItsEnergy) {
    EXPECT_NEAR(CoinBill(R"({"type": "lfsr", "bias_bits": 8})", 1).energy("generate"), 432, 1e-9);
    const char* overlapping = R"({"type": "lfsr", "bias_bits": 8, "steps_per_flip": 1})";
    EXPECT_NEAR(CoinBill(overlapping, 1).energy("generate"), 54, 1e-9);
    const Technology technology;
    Ledger ledger(technology);
    charge_coins(
        ledger,
        test::configured<Device>(
            R"({"type": "lfsr", "bias_bits": 8, "steps_per_flip": 1, "cells_per_generator": 256})"),
        {.shape = {1, 256}, .flips = 1});
    EXPECT_NEAR(ledger.energy_lines().front().total() / 256 * 1e15, 54.0 / 256, 1e-9);
}

TEST(CoinCosts, OneKeySetsAnIdealFlipsEnergy) {
    const CoinBill bill(R"({"flip_energy_j": 3e-15})", 5);
    EXPECT_NEAR(bill.energy("flip"), 3, 1e-9);
    EXPECT_EQ(bill.energy("read"), 0);
}

TEST(CoinCosts, EachMitigationCostsFlipsTimeOrArea) {
    const CoinBill plain("{}", 1000);
    const CoinBill spaced(R"({"conditioning": {"spacing": 3}})", 1000);
    EXPECT_EQ(spaced.cycles, 3000);
    EXPECT_EQ(spaced.flips, 3 * plain.flips);
    const CoinBill xored(R"({"conditioning": {"xor": 4}})", 1000);
    EXPECT_EQ(xored.cycles, 1000);
    EXPECT_EQ(xored.flips, 4 * plain.flips);
    EXPECT_GT(xored.area_m2, 4 * plain.area_m2);
    EXPECT_NEAR(xored.energy("xor", "conditioning"), 1.25 * 3 / 4, 1e-9);
    const CoinBill trimmed(R"({"trim": {"flips": 50, "interval_s": 3e-7}})", 1000);
    EXPECT_EQ(trimmed.cycles, 1000 + 4 * 50);
    EXPECT_EQ(trimmed.flips, 16 * 1200);
    EXPECT_NEAR(trimmed.energy("read", "trim"), 18.0 * 200 / 1200, 1e-9);
    EXPECT_GT(trimmed.area_m2, plain.area_m2);
}

TEST(CoinCosts, VonNeumannPairingTakesAsLongAsItsPairsDo) {
    const CoinBill bill(
        R"({"noise": {"offset": {"p": 0.3}}, "conditioning": {"von_neumann": true}})", 4000);
    // Waiting for the slowest of 16 queues adds several percent to 1 / (p (1 − p)).
    EXPECT_GT(bill.cycles, 4000 * 6.25);
    EXPECT_LT(bill.cycles, 4000 * 6.25 * 1.1);
    EXPECT_NEAR(bill.flips, 16.0 * bill.cycles, 16 * 4);
}

TEST(FlipSchedule, FindsTheIntervalThatStartsAtEachEnd) {
    for (const FlipSchedule schedule :
         {FlipSchedule{3}, FlipSchedule{3, 7}, FlipSchedule{3, 7, 4}}) {
        for (std::uint64_t n = 0; n < 20; ++n) {
            EXPECT_EQ(schedule.interval_at(schedule.end_of(n)), n);
            EXPECT_EQ(schedule.interval_at(schedule.end_of(n + 1) - 1), n);
        }
    }
}

TEST(CoinArray, PairingWastesNoneOfARecordingWhileNobodyReads) {
    const test::ScratchFolder folder;
    const auto device = test::configured<Device>(fmt::format(
        R"({{"type": "trace", "recording": "{}", "conditioning": {{"von_neumann": true}}}})",
        folder.write("bits.txt", "10110110").string()));
    Simulation simulation(1e9);
    CoinArray coins("coins", simulation.clock(), device, {1, 1});
    coins.program(std::vector{0.5F}, RandomStream(1));
    CoinReader reader("reader", simulation.clock(), 3);
    reader.first_cycle = 1000;
    reader.socket.bind(coins.socket);
    simulation.run();
    EXPECT_THAT(reader.bits, testing::ElementsAre(1, 0, 1));
}

TEST(CoinArray, ArraysShareOutARecording) {
    const test::ScratchFolder folder;
    const auto device =
        test::configured<Device>(fmt::format(R"({{"type": "trace", "recording": "{}"}})",
                                             folder.write("bits.txt", "11010001").string()));
    Simulation simulation(1e9);
    CoinArray first("first", simulation.clock(), device, {1, 1});
    CoinArray second("second", simulation.clock(), device, {1, 1});
    CoinReader first_reader("first_reader", simulation.clock(), 4);
    CoinReader second_reader("second_reader", simulation.clock(), 4);
    first_reader.socket.bind(first.socket);
    second_reader.socket.bind(second.socket);
    first.program(std::vector{0.5F}, RandomStream(1));
    second.program(std::vector{0.5F}, RandomStream(2));
    simulation.run();
    EXPECT_THAT(first_reader.bits, testing::ElementsAre(1, 1, 0, 1));
    EXPECT_THAT(second_reader.bits, testing::ElementsAre(0, 0, 0, 1));
}

}  // namespace
}  // namespace coinsim
