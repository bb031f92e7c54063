// The stationary law of the whole block on 13 positions and 4 points, against the posterior.
#include <array>
#include <cmath>
#include <numeric>

#include <gtest/gtest.h>

#include <coinsim/models/mcmc/block.hpp>
#include <coinsim/models/mcmc/chain/acceptance.hpp>
#include <coinsim/models/simulation.hpp>

#include "models/mcmc/posteriors.hpp"
#include "models/mcmc/transition_matrix.hpp"

namespace coinsim::mcmc {
namespace {

constexpr int toy_reach = 6;
constexpr std::array<std::uint32_t, 4> toy_points{0, 1, 2, 3};
constexpr LaneFormat coarse_fixed{Arithmetic::fixed_point, 3};

using ToyState = std::pair<int, unsigned>;  ///< The position, and a bit for each bright point.
using Marginal = std::array<double, 2 * toy_reach + 1>;

Marginal normalised(Marginal weights) {
    const double total = std::reduce(weights.begin(), weights.end());
    for (double& weight : weights) {
        weight /= total;
    }
    return weights;
}

double total_variation(const Marginal& a, const Marginal& b) {
    return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                                 [](double x, double y) { return std::abs(x - y) / 2; });
}

class EnumeratedSupply : public BlockUnit {
public:
    std::array<TargetSocket, coin_ports> ports{{{"a", serving(&EnumeratedSupply::draw)},
                                                {"b", serving(&EnumeratedSupply::draw)},
                                                {"c", serving(&EnumeratedSupply::draw)}}};

    EnumeratedSupply(const sc_core::sc_module_name& name, const Clock& clock, Coins& coins)
        : BlockUnit(name, clock), coins_(coins) {}

    void account(Ledger& /*ledger*/) const override {}

private:
    Cycle draw(CoinDraw& request, Cycle arrival) {
        request.use(coins_);
        return arrival;
    }

    Coins& coins_;
};

struct Toy {
    explicit Toy(const LaneFormat& format, int screening_steps = 0, int word_bits = 1)
        : design{format, {0.4, toy_reach, word_bits}, screening_steps, {}, 0.25},
          lane(make_lane(posterior, format)) {}

    Posterior posterior{likelihood_named("logistic"), 2, {0.9, -1.3, 0.45, 1.7}, {0.3}, {1}};
    Design design;
    std::unique_ptr<Lane> lane;
    Proposer proposer{posterior, design.lattice, design.screening_steps, {}};
    EnumeratedCoins coins;

    /// Fills the cache as the block does, with every point a nominee.
    Chain chain_at(const ToyState& state) const {
        Chain chain{.started = true};
        proposer.place(chain.current, {state.first});
        chain.current.bounds = lane->sum(chain.current.z);
        Iteration iteration{.chain = &chain};
        for (const std::uint32_t point : toy_points) {
            if ((state.second >> point & 1) != 0) {
                iteration.candidates.push_back({point});
            }
        }
        Corrector(posterior, *lane).correct(iteration);
        for (Candidate& candidate : chain.bright = iteration.candidates) {
            candidate.bright = true;
        }
        return chain;
    }

    /// The matrix stands for the chain only if what an update leaves in the cache is fresh.
    Marginal stationary_marginal(const std::function<void(Chain&)>& update) {
        std::map<ToyState, Chain> chains;
        const auto cached = [&](const ToyState& state) -> const Chain& {
            return chains.contains(state) ? chains[state] : chains[state] = chain_at(state);
        };
        const auto next = [&](const ToyState& from) {
            Chain chain = cached(from);
            update(chain);
            ToyState to{chain.current.position[0], 0};
            for (const Candidate& candidate : chain.bright) {
                to.second |= 1U << candidate.point;
            }
            stale_caches += current_log_weight(chain) == current_log_weight(cached(to)) ? 0 : 1;
            return to;
        };
        const ToyState first{0, design.lane.bound == ErrorBound::absolute ? 15 : 0};
        Marginal marginal{};
        for (const auto& [state, weight] : stationary_weights<ToyState>(first, 208, coins, next)) {
            marginal.at(state.first + toy_reach) += weight;
        }
        return normalised(marginal);
    }

    /// The posterior with each likelihood L replaced by B + share × (L − B).
    Marginal expected_marginal(double share = 1) const {
        Marginal weights{};
        for (int i = -toy_reach; i <= toy_reach; ++i) {
            const double theta = 0.3 + 0.4 * i;
            std::array<double, 4> bounds{};
            lane->bounds(std::array{0.4 * i}, toy_points, bounds);
            double& weight = weights.at(i + toy_reach) = std::exp(-theta * theta / 8);
            for (const std::uint32_t n : toy_points) {
                const double likelihood = 1 / (1 + std::exp(-posterior.features[n] * theta));
                weight *= share * likelihood + (1 - share) * std::exp(bounds.at(n));
            }
        }
        return normalised(weights);
    }

    int stale_caches = 0;
};

double error_of_block(const LaneFormat& format, int screening_steps = 0, int word_bits = 1) {
    Toy toy(format, screening_steps, word_bits);
    Simulation simulation(1e9);
    EnumeratedSupply supply("supply", simulation.clock(), toy.coins);
    const Floorplan plan = plan_floor({toy.design, {}, {}, {4, 1}});
    Block block("block", simulation.clock(), {toy.posterior, *toy.lane, toy.design, plan},
                {.chains = 0}, false);
    block.bind_coins(supply.ports);
    simulation.run();
    const Marginal marginal =
        toy.stationary_marginal([&](Chain& chain) { block.sequencer().iterate(chain, 0); });
    EXPECT_EQ(toy.stale_caches, 0);
    return total_variation(marginal, toy.expected_marginal());
}

TEST(SlowExactness, TheBlockKeepsThePosteriorWithFixedLanes) {
    EXPECT_LT(error_of_block(coarse_fixed, 0, 2), 1e-12);
}

TEST(Exactness, TheBlockKeepsThePosteriorWithFloatLanes) {
    EXPECT_LT(error_of_block({Arithmetic::floating_point, 3}), 1e-12);
}

TEST(Exactness, TheBlockKeepsThePosteriorWhenAbsoluteBoundsReachZero) {
    const LaneFormat format{Arithmetic::floating_point, 6, ErrorBound::absolute};
    const Toy toy(format);
    EXPECT_GT(toy.lane->sum(std::array{-2.4}).zeros, 0);
    EXPECT_EQ(toy.lane->sum(std::array{0.0}).zeros, 0);
    EXPECT_LT(error_of_block(format), 1e-12);
}

TEST(SlowExactness, TheBlockKeepsThePosteriorWithScreening) {
    EXPECT_LT(error_of_block(coarse_fixed, 2), 1e-12);
}

TEST(Exactness, TheDoubleSamplerIsExactAndTheNaiveOneIsNot) {
    EXPECT_LT(error_of_block({}), 1e-12);
    EXPECT_LT(error_of_block({}, 3), 1e-12);
    EXPECT_GT(error_of_block({Arithmetic::fixed_point, 3, ErrorBound::none}), 1e-3);
}

enum class Fault { none, brightness_at_proposal, stale_weight, bright_resampled_twice };

/// The block's own rules, called one by one so that a fault can be put between them.
void update_with_fault(Toy& toy, Chain& chain, Fault fault, double actual_rate) {
    Iteration iteration{.chain = &chain};
    const double weight_before = current_log_weight(chain);
    Nominator(toy_points.size(), actual_rate).nominate(iteration, toy.coins);
    toy.proposer.propose(iteration, toy.coins);
    Corrector(toy.posterior, *toy.lane).correct(iteration);
    const auto swap_excesses = [&](std::vector<Candidate>& candidates) {
        for (Candidate& candidate : candidates) {
            if (fault == Fault::brightness_at_proposal && iteration.moves) {
                std::swap(candidate.current, candidate.proposed);
            }
        }
    };
    swap_excesses(iteration.candidates);
    update_brightness(iteration, toy.design.nomination_rate, toy.coins);
    swap_excesses(chain.bright);
    if (fault == Fault::bright_resampled_twice) {
        iteration.candidates = chain.bright;
        update_brightness(iteration, toy.design.nomination_rate, toy.coins);
    }
    if (fault == Fault::stale_weight) {
        iteration.screening_bias += current_log_weight(chain) - weight_before;
    }
    if (iteration.moves) {
        iteration.proposed.bounds = toy.lane->sum(iteration.proposed.z);
    }
    accept_or_reject(iteration, {}, toy.coins);
}

Marginal marginal_with(Toy& toy, Fault fault, double actual_rate = 0.25) {
    return toy.stationary_marginal(
        [&](Chain& chain) { update_with_fault(toy, chain, fault, actual_rate); });
}

TEST(SlowExactness, EachDeliberateFaultFails) {
    Toy toy(coarse_fixed);
    EXPECT_LT(total_variation(marginal_with(toy, Fault::none), toy.expected_marginal()), 1e-12);
    for (const Fault fault :
         {Fault::brightness_at_proposal, Fault::stale_weight, Fault::bright_resampled_twice}) {
        EXPECT_GT(total_variation(marginal_with(toy, fault), toy.expected_marginal()), 1e-3);
    }
}

/// Hides an estimate that is too high from the correction lanes, which would stop the run.
class ClippedLane : public Lane {
public:
    ClippedLane(const Posterior& posterior, std::unique_ptr<Lane> lane)
        : posterior_(posterior), lane_(std::move(lane)) {}

    BoundSum sum(std::span<const double> z) const override { return lane_->sum(z); }
    void bounds(std::span<const double> z, std::span<const std::uint32_t> points,
                std::span<double> out) const override {
        lane_->bounds(z, points, out);
        for (std::size_t i = 0; i < points.size(); ++i) {
            out[i] = std::min(out[i], posterior_.log_likelihood(points[i], z));
        }
    }

private:
    const Posterior& posterior_;
    std::unique_ptr<Lane> lane_;
};

TEST(Exactness, OmittingTheErrorBoundIsFatalAndWouldFail) {
    const LaneFormat unbounded{Arithmetic::fixed_point, 3, ErrorBound::none};
    Toy stopped(unbounded);
    EXPECT_THROW(marginal_with(stopped, Fault::none), std::logic_error);
    Toy toy(unbounded);
    toy.lane = std::make_unique<ClippedLane>(toy.posterior, std::move(toy.lane));
    EXPECT_GT(total_variation(marginal_with(toy, Fault::none), toy.expected_marginal()), 1e-3);
}

TEST(SlowExactness, AWrongNominationRateScalesTheExcess) {
    Toy toy(coarse_fixed);
    const Marginal marginal = marginal_with(toy, Fault::none, 0.4);
    EXPECT_LT(total_variation(marginal, toy.expected_marginal(0.4 / 0.25)), 1e-12);
    EXPECT_GT(total_variation(marginal, toy.expected_marginal()), 1e-3);
}

}  // namespace
}  // namespace coinsim::mcmc
