#include <coinsim/models/mcmc/units/sequencer.hpp>

namespace coinsim::mcmc {

Sequencer::Sequencer(const sc_core::sc_module_name& name, const Clock& clock, Schedule schedule,
                     std::size_t parameters, bool corrected, bool interleave)
    : BlockUnit(name, clock),
      schedule_(std::move(schedule)),
      parameters_(parameters),
      corrected_(corrected),
      interleave_(interleave),
      chains_(schedule_.chains),
      ready_(interleave ? schedule_.chains : 1) {
    sample_.draws.resize(schedule_.chains * schedule_.draws * parameters);
    add_probe("chain");
    add_probe("iteration");
    start_process("run", [this] { return run_some(); });
}

/// Both banks of lanes work at once. Brightness is still decided at the current position, and
/// before the accept test.
Cycle Sequencer::iterate(Chain& chain, Cycle start) {
    iteration_.chain = &chain;
    const Cycle nominated = corrected_ ? call(nomination, iteration_, start) : start;
    const Cycle proposed = call(proposal, iteration_, nominated);
    const Cycle corrected = corrected_ ? call(correction, iteration_, proposed) : proposed;
    const Cycle passed = iteration_.moves ? call(pass, iteration_, proposed) : proposed;
    const Cycle summed = std::max(corrected, passed);
    return call(accept, iteration_, corrected_ ? call(decision, iteration_, summed) : summed);
}

std::optional<std::uint64_t> Sequencer::run_some() {
    const std::uint64_t total = schedule_.chains * schedule_.iterations_per_chain();
    if (done_ == total) {
        schedule_.finish();
        return {};
    }
    const std::uint64_t end = std::min(total, done_ + schedule_.block);
    while (done_ < end) {
        run_next();
    }
    schedule_.progress(static_cast<double>(done_) / static_cast<double>(total));
    return (done_ == total ? latest_ : ready_[done_ % ready_.size()]) - clock().now();
}

/// Iterations leave the accept unit in order, so the next one is always the first to be ready.
void Sequencer::run_next() {
    const std::uint64_t length = schedule_.iterations_per_chain();
    const std::size_t chain = interleave_ ? done_ % chains_.size() : done_ / length;
    const std::uint64_t step = interleave_ ? done_ / chains_.size() : done_ % length;
    Cycle& ready = ready_[done_++ % ready_.size()];
    show_at(ready, "chain", chain);
    show_at(ready, "iteration", step);
    const Cycle end = iterate(chains_[chain], ready);
    sample_.chain_cycles += end - ready;
    if (step >= 3) {
        sample_.steady_cycles += end - latest_;
        ++sample_.steady_iterations;
    }
    ready = latest_ = end;
    if (step > schedule_.warmup) {
        record(chain, step - schedule_.warmup - 1);
    }
}

void Sequencer::record(std::size_t chain, std::uint64_t draw) {
    sample_.accepted += iteration_.accepted ? 1 : 0;
    sample_.bright_points += chains_[chain].bright.size();
    std::ranges::copy(chains_[chain].current.z,
                      &sample_.draws[(chain * schedule_.draws + draw) * parameters_]);
}

}  // namespace coinsim::mcmc
