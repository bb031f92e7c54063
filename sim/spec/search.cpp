#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <coinsim/sim/spec/search.hpp>

namespace coinsim::spec {
namespace {

/// A short ladder is scanned whole, so it may rise and fall in any way. A long one is scanned at
/// nine rungs, and taken to cross a requirement at most once between two of them.
constexpr std::size_t max_short_height = 16;
constexpr std::size_t coarse_steps = 8;

std::vector<std::size_t> scanned_rungs(std::size_t height) {
    const std::size_t steps = height <= max_short_height ? height - 1 : coarse_steps;
    std::vector<std::size_t> rungs{0};
    for (std::size_t step = 1; step <= steps; ++step) {
        rungs.push_back((height - 1) * step / steps);
    }
    return rungs;
}

Rungs with_rung(Rungs design, std::size_t key, std::size_t rung) {
    design[key] = rung;
    return design;
}

Rungs between(Rungs from, const Rungs& to, double share) {
    for (std::size_t key = 0; key < from.size(); ++key) {
        from[key] = std::lround(
            std::lerp(static_cast<double>(from[key]), static_cast<double>(to[key]), share));
    }
    return from;
}

/// The last index that passes, given one that does and a later one that does not.
template <class Passes>
std::size_t bisect(std::size_t good, std::size_t bad, const Passes& passes) {
    while (bad - good > 1) {
        const std::size_t middle = (good + bad) / 2;
        (passes(middle) ? good : bad) = middle;
    }
    return good;
}

class Search {
public:
    Search(Examiner& examiner, const std::vector<std::size_t>& heights)
        : examiner_(&examiner), heights_(heights) {}

    Findings run(bool minimises) {
        Findings found{.reference = find_reference()};
        for (std::size_t key = 0; key < heights_.size(); ++key) {
            found.limits.push_back(find_limit(found.reference, key));
        }
        if (!passes(found.reference)) {
            const auto may_pass = [](const auto& tried) {
                return tried.second.verdict != Verdict::fail;
            };
            found.verdict =
                std::ranges::any_of(scores_, may_pass) ? Verdict::undecided : Verdict::fail;
            return found;
        }
        std::vector<Rungs> candidates{find_corner(found)};
        if (minimises) {
            descend_in_cost();
            candidates = cheapest(3);
        }
        found.together = first_verified(candidates, found.reference);
        found.verdict = found.together ? Verdict::pass : Verdict::undecided;
        return found;
    }

private:
    void try_all(std::vector<Rungs> designs) {
        std::erase_if(designs, [&](const Rungs& design) { return scores_.contains(design); });
        const std::vector<Score> scores = examiner_->score(designs);
        for (std::size_t index = 0; index < designs.size(); ++index) {
            scores_[designs[index]] = scores[index];
        }
    }

    const Score& score(const Rungs& design) {
        try_all({design});
        return scores_.at(design);
    }

    bool passes(const Rungs& design) { return score(design).verdict == Verdict::pass; }

    std::vector<Rungs> scan(const Rungs& base, std::size_t key) {
        std::vector<Rungs> line;
        for (const std::size_t rung : scanned_rungs(heights_[key])) {
            line.push_back(with_rung(base, key, rung));
        }
        try_all(line);
        return line;
    }

    /// The strict corner can fail where a looser design passes: 4 bits can beat 8.
    Rungs find_reference() {
        Rungs best(heights_.size(), 0);
        for (std::size_t round = 0; round <= heights_.size() && !passes(best); ++round) {
            const Rungs base = best;
            for (std::size_t key = 0; key < heights_.size(); ++key) {
                for (const Rungs& design : scan(base, key)) {
                    best = score(design).margin > score(best).margin ? design : best;
                }
            }
        }
        return best;
    }

    Limit find_limit(const Rungs& reference, std::size_t key) {
        std::set<std::size_t> rungs{reference[key]};
        for (const Rungs& design : scan(reference, key)) {
            rungs.insert(design[key]);
        }
        const auto verdict = [&](auto rung) {
            return score(with_rung(reference, key, rung)).verdict;
        };
        const auto passes_at = [&](std::size_t rung) { return verdict(rung) == Verdict::pass; };
        Limit limit;
        if (auto last = std::find_if(rungs.rbegin(), rungs.rend(), passes_at);
            last != rungs.rend()) {
            limit.loosest =
                last == rungs.rbegin() ? *last : bisect(*last, *std::prev(last), passes_at);
            limit.holds_from = *std::prev(std::find_if_not(last, rungs.rend(), passes_at));
        }
        for (std::size_t rung = limit.loosest.value_or(0); rung < heights_[key]; ++rung) {
            if (scores_.contains(with_rung(reference, key, rung)) &&
                verdict(rung) == Verdict::undecided) {
                limit.undecided = rung;
            }
        }
        return limit;
    }

    /// All keys go the same share of the way to their limits. Then each takes what room is left.
    Rungs find_corner(const Findings& found) {
        Rungs limits;
        for (const Limit& limit : found.limits) {
            limits.push_back(limit.loosest.value_or(0));
        }
        constexpr std::size_t steps = 16;
        const auto at = [&](std::size_t step) {
            return between(found.reference, limits, static_cast<double>(step) / steps);
        };
        Rungs corner = passes(limits)
                           ? limits
                           : at(bisect(0, steps, [&](auto step) { return passes(at(step)); }));
        for (std::size_t key = 0; key < heights_.size(); ++key) {
            corner[key] = loosest_near(corner, key, limits[key]).value_or(corner[key]);
        }
        return corner;
    }

    /// The loosest passing rung of `key`, up to `top`. A long ladder is searched outwards from the
    /// design's own rung, in doubling steps.
    std::optional<std::size_t> loosest_near(const Rungs& design, std::size_t key, std::size_t top) {
        const auto passes_at = [&](std::size_t rung) {
            return passes(with_rung(design, key, rung));
        };
        const bool is_short = heights_[key] <= max_short_height;
        std::size_t good = is_short ? top : design[key];
        std::size_t bad = top + 1;
        for (std::size_t step = 1; !passes_at(good); step *= is_short ? 1 : 2) {
            if (good == 0) {
                return {};
            }
            bad = good;
            good -= std::min(step, good);
        }
        for (std::size_t step = 1; good + step < bad; step *= 2) {
            (passes_at(good + step) ? good : bad) = good + step;
        }
        return bisect(good, bad, passes_at);
    }

    /// Moves one key, and lets each other key make up for it, while that finds a cheaper design.
    void descend_in_cost() {
        for (Rungs base; base != cheapest(1).front();) {
            base = cheapest(1).front();
            for (std::size_t key = 0; key < heights_.size(); ++key) {
                for (const std::size_t rung : neighbours(base[key], heights_[key])) {
                    rebalance(with_rung(base, key, rung), key);
                }
            }
        }
    }

    void rebalance(const Rungs& design, std::size_t moved) {
        score(design);
        for (std::size_t key = 0; key < heights_.size(); ++key) {
            if (key != moved) {
                loosest_near(design, key, heights_[key] - 1);
            }
        }
    }

    static std::set<std::size_t> neighbours(std::size_t rung, std::size_t height) {
        std::set<std::size_t> near;
        for (const std::size_t step :
             {std::size_t{1}, height <= max_short_height ? 2 : height / coarse_steps}) {
            near.insert({rung - std::min(step, rung), std::min(rung + step, height - 1)});
        }
        near.erase(rung);
        return near;
    }

    /// Of equally cheap designs, the looser comes first.
    std::vector<Rungs> cheapest(std::size_t count) const {
        std::vector<Rungs> passing;
        for (const auto& [design, score] : scores_) {
            if (score.verdict == Verdict::pass) {
                passing.push_back(design);
            }
        }
        std::ranges::reverse(passing);
        std::ranges::stable_sort(passing, {},
                                 [&](const Rungs& design) { return scores_.at(design).cost; });
        passing.resize(std::min(count, passing.size()));
        return passing;
    }

    /// A design that was picked for just passing may have been lucky. If the candidates fail on
    /// fresh seeds, the first retreats towards the reference in doubling steps.
    std::optional<Rungs> first_verified(std::vector<Rungs> candidates, const Rungs& reference) {
        for (const double share : {0.0625, 0.125, 0.25, 0.5, 1.0}) {
            const Rungs stricter = between(candidates.front(), reference, share);
            if (std::ranges::count(candidates, stricter) == 0) {
                candidates.push_back(stricter);
            }
        }
        const auto found = std::ranges::find_if(candidates, [&](const Rungs& design) {
            return examiner_->verify(design).verdict == Verdict::pass;
        });
        return found == candidates.end() ? std::nullopt : std::optional(*found);
    }

    Examiner* examiner_;
    std::vector<std::size_t> heights_;
    std::map<Rungs, Score> scores_;
};

}  // namespace

Findings search(Examiner& examiner, const std::vector<std::size_t>& heights, bool minimises) {
    return Search(examiner, heights).run(minimises);
}

std::size_t expected_designs(const std::vector<std::size_t>& heights, bool minimises) {
    std::size_t designs = 2 + (minimises ? 8 * heights.size() * (heights.size() - 1) : 0);
    for (const std::size_t height : heights) {
        designs += scanned_rungs(height).size() + 2 * heights.size();
    }
    return designs;
}

}  // namespace coinsim::spec
