// Runs designs through the result store, and judges them against the requirements.
#pragma once

#include <list>

#include <coinsim/sim/run/options.hpp>
#include <coinsim/sim/run/point_runner.hpp>
#include <coinsim/sim/spec/question.hpp>
#include <coinsim/sim/store/record.hpp>

namespace coinsim::spec {

struct Trial {
    PlannedPoint point;
    std::uint64_t first_repeat = 0;
    std::vector<Json> repeats;  ///< The figures of each.
    std::optional<Failure> failure;
    Score score;
};

/// A design passes if the 95% interval of each required figure lies within its bounds, and fails
/// if one lies wholly outside. It takes at least three repeats, and up to four times as many where
/// they could settle it.
class Trials : public Examiner {
public:
    /// `fixed` holds the swept keys' values. The options' progress counts designs.
    Trials(PointRunner& runner, const Question& question, Json fixed, RunOptions options,
           OverrideUse& overrides);

    std::vector<Score> score(const std::vector<Rungs>& designs) override;
    Score verify(const Rungs& design) override;

    /// In the order in which they ran. After a successful search, the last is the verified one.
    const std::list<Trial>& all() const { return trials_; }

private:
    std::vector<Score> examine(const std::vector<Rungs>& designs, std::uint64_t first_repeat);
    void run_repeats(const std::vector<Trial*>& trials, std::uint64_t count, double new_designs);
    void read_repeat(Trial& trial, const Job& job);
    /// Returns whether more repeats might settle its verdict.
    bool judge(Trial& trial) const;

    PointRunner* runner_;
    const Question* question_;
    Json fixed_;
    RunOptions options_;
    OverrideUse* overrides_;
    std::list<Trial> trials_;
    std::uint64_t verifications_ = 0;
};

}  // namespace coinsim::spec
