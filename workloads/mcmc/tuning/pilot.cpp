#include <cmath>

#include <coinsim/models/mcmc/chip.hpp>
#include <coinsim/workloads/mcmc/tuning/laplace.hpp>
#include <coinsim/workloads/mcmc/tuning/pilot.hpp>

namespace coinsim::mcmc {
namespace {

class Pilot {
public:
    explicit Pilot(const Posterior& posterior)
        : posterior_(posterior), lane_(make_double_lane(posterior)) {}

    Sample run(const Design& design, std::uint64_t draws) {
        Job job;
        job.schedule.warmup = draws / 8;
        job.schedule.draws = draws;
        job.stream = RandomStream(runs_++);
        return run_chip({design}, posterior_, *lane_, job).sample;
    }

    double acceptance(const Design& design) {
        constexpr std::uint64_t draws = 256;
        return static_cast<double>(run(design, draws).accepted) / draws;
    }

    /// Aims at the best rate for a normal target: 0.44 in one dimension, 0.23 in many.
    void tune_plain_step(StepSizes& steps) {
        const double target = 0.234 + 0.2 / static_cast<double>(posterior_.parameters());
        for (int batch = 0; batch < 12; ++batch) {
            const double excess = acceptance(double_design(steps, 0)) - target;
            steps.plain *= std::exp(excess * (batch < 6 ? 3 : 1));
        }
    }

private:
    const Posterior& posterior_;
    std::unique_ptr<Lane> lane_;
    std::uint64_t runs_ = 0;
};

}  // namespace

Design double_design(const StepSizes& steps, int screening_steps) {
    return {.lattice = Lattice::with_step(screening_steps > 0 ? steps.screened : steps.plain),
            .screening_steps = screening_steps};
}

/// 2.38/√D is the best step for a standard normal (Gelman, Roberts and Gilks, 1996), where an
/// iteration gives about 0.3/D effective samples.
StepSizes tune_proposal(Posterior& posterior) {
    const auto dimensions = static_cast<double>(posterior.parameters());
    const double normal_step = 2.38 / std::sqrt(dimensions);
    StepSizes steps{normal_step, normal_step};
    fit_normal(posterior);
    if (Pilot(posterior).acceptance(double_design(steps, default_screening_steps)) >= 0.7) {
        return steps;
    }
    const double draws = 2000 + 1000 * std::min(dimensions, 50.0);
    const double effective = 0.3 * draws / dimensions;
    for (int round = 0; round < 10; ++round) {
        Pilot pilot(posterior);
        pilot.tune_plain_step(steps);
        const Sample sample = pilot.run(double_design(steps, 0), static_cast<std::uint64_t>(draws));
        steps.plain = normal_step;
        if (match_moments(posterior, sample.draws, effective / (effective + 4 * dimensions)) <
            0.4) {
            break;
        }
    }
    Pilot(posterior).tune_plain_step(steps);
    return steps;
}

}  // namespace coinsim::mcmc
