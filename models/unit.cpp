#include <coinsim/models/simulation.hpp>
#include <coinsim/models/unit.hpp>

namespace coinsim {
namespace {

void collect_units(const std::vector<sc_core::sc_object*>& objects, std::vector<Unit*>& units) {
    for (sc_core::sc_object* object : objects) {
        if (auto* unit = dynamic_cast<Unit*>(object)) {
            units.push_back(unit);
        }
        collect_units(object->get_child_objects(), units);
    }
}

}  // namespace

std::vector<Unit*> all_units() {
    std::vector<Unit*> units;
    collect_units(sc_core::sc_get_top_level_objects(), units);
    return units;
}

Unit::Unit(const sc_core::sc_module_name& name, Clock clock)
    : sc_module(name), clock_(std::move(clock)) {
    sc_core::sc_spawn_options options;
    options.spawn_method();
    options.dont_initialize();
    options.set_sensitivity(&probe_due_);
    sc_core::sc_spawn([this] { update_probes(); }, "probes", &options);
}

void Unit::trace(sc_core::sc_trace_file* file) const {
    traced_ = true;
    for (const auto& [probe, value] : probes_) {
        sc_core::sc_trace(file, value, std::string(name()) + "." + probe);
    }
}

void Unit::start_process(const char* name, std::function<std::optional<std::uint64_t>()> step) {
    sc_core::sc_spawn_options options;
    options.spawn_method();
    const auto activate = [this, step = std::move(step)] {
        try {
            if (const std::optional<std::uint64_t> cycles = step()) {
                next_trigger(clock_.duration(*cycles));
            }
        } catch (...) {
            Simulation::abort_with_current_exception();
        }
    };
    sc_core::sc_spawn(activate, name, &options);
}

void Unit::add_probe(const std::string& name) {
    probes_[name] = 0;
}

void Unit::show(const std::string& probe, std::int64_t value, const sc_core::sc_time& delay) {
    if (traced_) {
        pending_.insert({sc_core::sc_time_stamp() + delay, {&probes_.at(probe), value}});
        probe_due_.notify(delay);
    }
}

void Unit::update_probes() {
    const sc_core::sc_time& now = sc_core::sc_time_stamp();
    while (!pending_.empty() && pending_.begin()->first <= now) {
        const auto [probe, value] = pending_.extract(pending_.begin()).mapped();
        *probe = value;
    }
    if (!pending_.empty()) {
        probe_due_.notify(pending_.begin()->first - now);
    }
}

}  // namespace coinsim
