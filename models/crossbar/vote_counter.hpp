// Finds each sample's winning class, and counts the votes of each input.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <coinsim/models/crossbar/pipeline_stage.hpp>
#include <coinsim/models/crossbar/stop_rule.hpp>
#include <coinsim/models/crossbar/tally.hpp>

namespace coinsim {

class VoteCounter : public PipelineStage {
public:
    VoteCounter(const sc_core::sc_module_name& name, const Clock& clock, const Schedule& schedule,
                std::size_t logits, VoteRules rules);

    /// Samples that are already in the pipeline when an input settles still run and count.
    void set_samples_in_flight(std::size_t samples) { samples_in_flight_ = samples; }
    /// Makes each input stop where it did in another run.
    void stop_as_in(const Tally& tally);
    /// Empty unless inputs may stop early.
    std::span<const std::uint32_t> stop_sample() const { return stop_sample_; }

    Tally take_tally() { return std::move(tally_); }
    void account(Ledger& ledger) const override;

private:
    void process(Block& block) override;
    void count_input(const Block& block, std::size_t input);
    std::span<const float> logits_of(const Block& block, std::size_t item) const;
    void stop_if_settled(std::size_t input, std::size_t samples_taken);

    Schedule schedule_;
    std::size_t logits_;
    VoteRules rules_;
    Tally tally_;
    std::optional<StopRule> stop_rule_;
    std::vector<std::uint32_t> stop_sample_;
    std::size_t samples_in_flight_ = 0;
};

}  // namespace coinsim
