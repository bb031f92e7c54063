#include <algorithm>
#include <utility>

#include <coinsim/models/crossbar/vote_counter.hpp>

namespace coinsim {

VoteCounter::VoteCounter(const sc_core::sc_module_name& name, const Clock& clock,
                         const Schedule& schedule, std::size_t logits, VoteRules rules)
    : PipelineStage(name, clock, {ceil_log2(rules.outputs.size()) + 1, 1}),
      schedule_(schedule),
      logits_(logits),
      rules_(std::move(rules)),
      tally_(schedule, rules_) {
    if (rules_.stop_confidence) {
        stop_rule_.emplace(*rules_.stop_confidence, schedule.samples);
        stop_sample_.assign(schedule.inputs, schedule.samples);
    }
    add_probe("vote");
}

void VoteCounter::stop_as_in(const Tally& tally) {
    for (std::size_t input = 0; input < stop_sample_.size(); ++input) {
        stop_sample_[input] = tally.samples_taken(input);
    }
}

void VoteCounter::process(Block& block) {
    parallel_by_size(block.inputs, 8 * block.samples * tally_.classes(),
                     [&](std::size_t begin, std::size_t end) {
                         for (std::size_t input = begin; input < end; ++input) {
                             count_input(block, input);
                         }
                     });
    if (traced()) {
        show_result("vote", rules_.outputs[winner_of(logits_of(block, 0))]);
    }
}

void VoteCounter::count_input(const Block& block, std::size_t input) {
    for (std::size_t sample = 0; sample < block.live_samples(input); ++sample) {
        tally_.add(block.first_input + input, block.first_sample + sample,
                   logits_of(block, input * block.samples + sample));
        if (stop_rule_) {
            stop_if_settled(block.first_input + input, block.first_sample + sample + 1);
        }
    }
}

std::span<const float> VoteCounter::logits_of(const Block& block, std::size_t item) const {
    const std::span<const float> all = block.values_of(logits_, item);
    if (all.size() == rules_.outputs.size()) {
        return all;
    }
    thread_local std::vector<float> chosen;
    chosen.resize(rules_.outputs.size());
    std::ranges::transform(rules_.outputs, chosen.begin(),
                           [&](std::int32_t output) { return all[output]; });
    return chosen;
}

void VoteCounter::stop_if_settled(std::size_t input, std::size_t samples_taken) {
    std::int32_t leader = 0;
    std::int32_t runner_up = 0;
    for (const std::int32_t votes : tally_.votes_of(input)) {
        runner_up = std::max(runner_up, std::min(leader, votes));
        leader = std::max(leader, votes);
    }
    if (stop_rule_->settled(leader, runner_up, schedule_.samples - samples_taken)) {
        stop_sample_[input] =
            std::min<std::size_t>(stop_sample_[input], samples_taken + samples_in_flight_);
    }
}

void VoteCounter::account(Ledger& ledger) const {
    const auto classes = static_cast<double>(tally_.classes());
    const bool softmax = rules_.combine == Combine::softmax;
    const double counters = softmax ? classes : 1;
    const double stored_bits = 32 * classes * static_cast<double>(schedule_.open_inputs());
    ledger.charge("votes", "compare", "compare_j", items() * (classes - 1));
    ledger.charge("votes", "count", "count_j", items() * counters);
    // An exponential and a division, each taken as one multiplication.
    ledger.charge("votes", "softmax", "int32_multiply_j", softmax ? 2 * items() * classes : 0);
    // Two comparisons keep the leading pair up to date, and one consults the table.
    ledger.charge("votes", "stop rule", "compare_j", stop_rule_ ? 3 * items() : 0);
    if (schedule_.open_inputs() > 1) {
        ledger.charge_sram("buffers", "votes", stored_bits, 2 * 32 * counters * items());
    }
    ledger.occupy("votes", "comparators", "full_adder_area_m2", 32 * classes);
    ledger.occupy("buffers", "votes", "sram_bit_area_m2", stored_bits);
}

}  // namespace coinsim
