// Gives one run its own SystemC kernel, so that a process can run any number of them.
#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>

#include <coinsim/models/clock.hpp>
#include <coinsim/models/ledger.hpp>

namespace coinsim {

/// Create it first and the modules after it, so that they are destroyed before it. SystemC has
/// global state, so simulations on different threads take turns.
class Simulation {
public:
    /// With a `trace` file, every Unit's probes go to it as a VCD waveform.
    explicit Simulation(double clock_hz, std::optional<std::filesystem::path> trace = {});
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    const Clock& clock() const { return clock_; }

    /// Runs until no process has anything left to do, and returns the cycles on the timeline.
    /// An exception from a Unit's process is thrown again here, with its type.
    std::uint64_t run();

    /// Every Unit's events and area, and leakage over the time simulated.
    Ledger account(const Technology& technology) const;

    /// Call it from a catch block inside a process.
    static void abort_with_current_exception();

private:
    void run_kernel();

    std::unique_lock<std::recursive_mutex> turn_;
    Simulation* outer_;
    sc_core::sc_simcontext* outer_context_;
    std::unique_ptr<sc_core::sc_simcontext> context_;
    Clock clock_;
    std::optional<std::filesystem::path> trace_;
    std::uint64_t cycles_ = 0;
    std::exception_ptr failure_;
};

}  // namespace coinsim
