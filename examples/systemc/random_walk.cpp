// A SystemC design of your own that reads coins through a standard TLM-2.0 socket.
//
// Each coin steers one random walker. Flips with lag-1 correlation ρ make the walkers spread
// (1 + ρ) / (1 − ρ) times as fast as independent flips would: three times, for this device.
#include <cstdint>
#include <numeric>
#include <vector>

#include <fmt/core.h>
#include <systemc>
#include <tlm_utils/simple_initiator_socket.h>

#include <coinsim/core/configure.hpp>
#include <coinsim/models/coin_array.hpp>

namespace {

constexpr std::size_t walker_count = 4096;
constexpr int step_count = 1000;

class Walkers : public sc_core::sc_module {
public:
    tlm_utils::simple_initiator_socket<Walkers> socket{"socket"};

    SC_HAS_PROCESS(Walkers);
    explicit Walkers(const sc_core::sc_module_name& name) : sc_module(name) { SC_THREAD(walk); }

    double mean_square_distance() const {
        return std::inner_product(position_.begin(), position_.end(), position_.begin(), 0.0) /
               walker_count;
    }

private:
    void walk() {
        for (int step = 0; step < step_count; ++step) {
            const std::vector<std::uint8_t> coins = read_coins();
            for (std::size_t i = 0; i < walker_count; ++i) {
                position_[i] += 2 * coins[i] - 1;
            }
        }
    }

    /// One flip of the whole array, a byte for each coin.
    std::vector<std::uint8_t> read_coins() {
        std::vector<std::uint8_t> coins(walker_count);
        tlm::tlm_generic_payload payload;
        payload.set_read();
        payload.set_data_ptr(coins.data());
        payload.set_data_length(coins.size());
        sc_core::sc_time delay;
        socket->b_transport(payload, delay);
        if (payload.is_response_error()) {
            SC_REPORT_ERROR(name(), payload.get_response_string().c_str());
        }
        wait(delay);
        return coins;
    }

    std::vector<int> position_ = std::vector<int>(walker_count);
};

}  // namespace

int sc_main(int /*argc*/, char** /*argv*/) {
    coinsim::Device device;  // It takes the keys of a study's "device".
    coinsim::configure_from_text(
        device, R"({"period_s": 2e-9, "noise": {"autocorrelation": {"rho": 0.5}}})");

    coinsim::CoinArray coins("coins", coinsim::Clock::real_time(1e9), device,
                             {.rows = 1, .columns = walker_count});
    coins.program(std::vector{0.5F}, coinsim::RandomStream(1));

    Walkers walkers("walkers");
    walkers.socket.bind(coins.socket);
    sc_core::sc_start();

    const coinsim::Technology technology;
    coinsim::Ledger ledger(technology);
    coins.account(ledger);
    fmt::print("time: {}\n", sc_core::sc_time_stamp().to_string());
    fmt::print("spread against independent flips: {:.2f}\n",
               walkers.mean_square_distance() / step_count);
    fmt::print("energy: {:.3g} J\n", coinsim::total_of(ledger.energy_lines()));
    return 0;
}
