#include <cstdlib>
#include <fstream>
#include <utility>

#include <coinsim/core/error.hpp>
#include <coinsim/models/simulation.hpp>
#include <coinsim/models/unit.hpp>

// SystemC's library refers to sc_main. A design that has its own overrides this one.
extern "C" __attribute__((weak, visibility("default"))) int sc_main(int /*argc*/, char** /*argv*/) {
    return EXIT_FAILURE;
}

namespace coinsim {
namespace {

std::recursive_mutex kernel_mutex;
Simulation* current_simulation = nullptr;

/// SystemC's own messages would go to stdout. Here notes are dropped, and warnings are errors.
class StrictReports {
public:
    StrictReports() : previous_(sc_core::sc_report_handler::set_handler(&handle)) {}
    StrictReports(const StrictReports&) = delete;
    StrictReports& operator=(const StrictReports&) = delete;
    ~StrictReports() { sc_core::sc_report_handler::set_handler(previous_); }

private:
    static void handle(const sc_core::sc_report& report, const sc_core::sc_actions& /*actions*/) {
        if (report.get_severity() != sc_core::SC_INFO) {
            throw report;
        }
    }

    sc_core::sc_report_handler_proc previous_;
};

}  // namespace

Simulation::Simulation(double clock_hz, std::optional<std::filesystem::path> trace)
    : turn_(kernel_mutex),
      outer_(std::exchange(current_simulation, this)),
      outer_context_(sc_core::sc_curr_simcontext),
      context_(std::make_unique<sc_core::sc_simcontext>()),
      trace_(std::move(trace)) {
    sc_core::sc_curr_simcontext = context_.get();
    // Untraced, a cycle is one tick, so that slow devices cannot fill the 64-bit timeline.
    clock_ = trace_ ? Clock::real_time(clock_hz) : Clock{clock_hz, sc_core::sc_time::from_value(1)};
}

Simulation::~Simulation() {
    context_.reset();
    sc_core::sc_curr_simcontext = outer_context_;
    current_simulation = outer_;
}

std::uint64_t Simulation::run() {
    const StrictReports reports;
    if (!trace_) {
        run_kernel();
        return cycles_;
    }
    // SystemC appends ".vcd" to the name that it is given.
    const std::string draft = trace_->string() + ".part";
    if (!std::ofstream(draft + ".vcd")) {
        throw InputError("{}: cannot write the trace. Check that its folder exists.",
                         trace_->string());
    }
    try {
        const std::unique_ptr<sc_core::sc_trace_file, void (*)(sc_core::sc_trace_file*)> file(
            sc_core::sc_create_vcd_trace_file(draft.c_str()), sc_core::sc_close_vcd_trace_file);
        for (const Unit* unit : all_units()) {
            unit->trace(file.get());
        }
        run_kernel();
        // Values reach the file only as time moves on.
        sc_core::sc_start(clock_.period);
    } catch (...) {
        std::filesystem::remove(draft + ".vcd");
        throw;
    }
    std::filesystem::rename(draft + ".vcd", *trace_);
    return cycles_;
}

void Simulation::run_kernel() {
    sc_core::sc_start();
    cycles_ = clock_.now();
    if (failure_) {
        std::rethrow_exception(failure_);
    }
}

Ledger Simulation::account(const Technology& technology) const {
    Ledger ledger(technology);
    for (const Unit* unit : all_units()) {
        unit->account(ledger);
    }
    ledger.charge_static(clock_.seconds(cycles_));
    return ledger;
}

void Simulation::abort_with_current_exception() {
    if (current_simulation == nullptr) {
        throw;
    }
    current_simulation->failure_ = std::current_exception();
    sc_core::sc_pause();
}

}  // namespace coinsim
