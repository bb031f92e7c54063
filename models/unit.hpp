// The base of every hardware module: it has a clock, and accounts for its own events.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <systemc>

#include <coinsim/models/clock.hpp>
#include <coinsim/models/ledger.hpp>

namespace coinsim {

class Unit : public sc_core::sc_module {
public:
    Unit(const sc_core::sc_module_name& name, Clock clock);

    /// Enters the events counted so far, and the module's area.
    virtual void account(Ledger& ledger) const = 0;

    /// Adds the module's values to a waveform.
    void trace(sc_core::sc_trace_file* file) const override;

    const Clock& clock() const { return clock_; }

protected:
    /// Runs `step` at time zero, and again after each number of cycles that it returns, until it
    /// returns none. It is a method process, so it has the caller's stack and may use threads.
    void start_process(const char* name, std::function<std::optional<std::uint64_t>()> step);

    /// Names a value for the waveform. Call it in the constructor.
    void add_probe(const std::string& name);
    /// Makes the probe show `value` once `delay` has passed. It does nothing unless traced.
    void show(const std::string& probe, std::int64_t value, const sc_core::sc_time& delay);
    bool traced() const { return traced_; }

private:
    void update_probes();

    Clock clock_;
    std::map<std::string, sc_dt::int64> probes_;
    std::multimap<sc_core::sc_time, std::pair<sc_dt::int64*, sc_dt::int64>> pending_;
    sc_core::sc_event probe_due_;
    mutable bool traced_ = false;
};

/// Every unit of the current SystemC context, in the order of the module hierarchy.
std::vector<Unit*> all_units();

}  // namespace coinsim
