#include <cmath>
#include <stdexcept>

#include <fmt/core.h>

#include <coinsim/core/integers.hpp>
#include <coinsim/models/mcmc/chain/brightness.hpp>

namespace coinsim::mcmc {
namespace {

Excess excess_of(double log_likelihood, double bound) {
    if (!(bound <= log_likelihood)) {
        throw std::logic_error(
            fmt::format("a lane's bound {} exceeds the log likelihood {}", bound, log_likelihood));
    }
    if (std::isinf(bound)) {
        return {HUGE_VAL, log_likelihood, true};
    }
    const double gap = log_likelihood - bound;
    const double ratio = std::expm1(gap);
    return {ratio, gap < 40 ? std::log(ratio) : gap};
}

}  // namespace

/// With vᵢ = (1 − q)^(2^i), the binary digits of a geometric gap are independent, and digit i is
/// 1 with probability vᵢ/(1 + vᵢ). Higher digits than the points need are all 0 with 1 − v_J.
Nominator::Nominator(std::size_t points, double rate) : points_(points), stop_chance_(1 - rate) {
    for (std::uint64_t digit = 0; digit < ceil_log2(points); ++digit) {
        digit_chances_.push_back(stop_chance_ / (1 + stop_chance_));
        stop_chance_ *= stop_chance_;
    }
}

std::size_t Nominator::gap(Coins& coins) const {
    if (coins.chance(stop_chance_)) {
        return points_;
    }
    std::size_t gap = 0;
    for (std::size_t digit = 0; digit < digit_chances_.size(); ++digit) {
        gap |= static_cast<std::size_t>(coins.chance(digit_chances_[digit])) << digit;
    }
    return gap;
}

void Nominator::nominate(Iteration& iteration, Coins& coins) const {
    const Chain& chain = *iteration.chain;
    std::vector<Candidate>& candidates = iteration.candidates;
    candidates.clear();
    auto bright = chain.bright.begin();
    for (std::size_t point = 0; point < points_; ++point) {
        point += chain.started ? gap(coins) : 0;
        for (; bright != chain.bright.end() && bright->point <= point; ++bright) {
            candidates.push_back(*bright);
        }
        if (point < points_ && (candidates.empty() || candidates.back().point != point)) {
            candidates.push_back({.point = static_cast<std::uint32_t>(point)});
        }
    }
    iteration.nominees = candidates.size() - chain.bright.size();
}

std::size_t Corrector::correct(Iteration& iteration) {
    const Chain& chain = *iteration.chain;
    std::size_t count = evaluate(chain.current, iteration.candidates, true, &Candidate::current);
    if (iteration.moves && chain.started) {
        count += evaluate(iteration.proposed, iteration.candidates, false, &Candidate::proposed);
    }
    return count;
}

std::size_t Corrector::evaluate(const Site& site, std::vector<Candidate>& candidates,
                                bool nominees_only, Excess Candidate::*result) {
    points_.clear();
    for (const Candidate& candidate : candidates) {
        if (!nominees_only || !candidate.bright) {
            points_.push_back(candidate.point);
        }
    }
    if (points_.empty()) {
        return 0;
    }
    bounds_.resize(points_.size());
    lane_.bounds(site.z, points_, bounds_);
    auto bound = bounds_.begin();
    for (Candidate& candidate : candidates) {
        if (!nominees_only || !candidate.bright) {
            candidate.*result =
                excess_of(posterior_.log_likelihood(candidate.point, site.z), *bound++);
        }
    }
    return points_.size();
}

void update_brightness(Iteration& iteration, double nomination_rate, Coins& coins) {
    Chain& chain = *iteration.chain;
    chain.bright.clear();
    for (Candidate candidate : iteration.candidates) {
        const double ratio = candidate.current.ratio;
        if (!chain.started) {
            candidate.bright = coins.chance(1 / (1 + 1 / ratio));
        } else if (candidate.bright) {
            candidate.bright = !coins.chance(nomination_rate / ratio);
        } else {
            candidate.bright = coins.chance(ratio / nomination_rate);
        }
        if (candidate.bright) {
            chain.bright.push_back(candidate);
        }
    }
}

}  // namespace coinsim::mcmc
