// Looks for the loosest and the cheapest designs that pass. It knows nothing of how they run.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace coinsim::spec {

/// Each relaxed key has a ladder of values, with rung 0 the strictest. A design is a rung of each.
using Rungs = std::vector<std::size_t>;

enum class Verdict { pass, undecided, fail };

struct Score {
    Verdict verdict = Verdict::fail;
    double margin = 0;  ///< To the nearest requirement, relative to its bound. Negative if unmet.
    double cost = 0;    ///< The figure to minimise.
};

class Examiner {
public:
    virtual ~Examiner() = default;

    /// All designs see the same seeds, so that their differences are not noise.
    virtual std::vector<Score> score(const std::vector<Rungs>& designs) = 0;
    /// On seeds that no design has seen.
    virtual Score verify(const Rungs& design) = 0;
};

/// What one key can do while the others stay at the reference design.
struct Limit {
    std::optional<std::size_t> loosest;    ///< The loosest rung that passes.
    std::size_t holds_from = 0;            ///< Every rung tried from here to `loosest` passes.
    std::optional<std::size_t> undecided;  ///< The loosest rung beyond it that may pass.
};

struct Findings {
    /// The strict corner. If that fails, the design with the best margin that was found.
    Rungs reference;
    std::vector<Limit> limits;
    std::optional<Rungs> together;  ///< Verified.
    Verdict verdict = Verdict::fail;
};

/// `heights` are the ladders' numbers of rungs.
Findings search(Examiner& examiner, const std::vector<std::size_t>& heights, bool minimises);

/// About how many designs `search` tries, for a progress display.
std::size_t expected_designs(const std::vector<std::size_t>& heights, bool minimises);

}  // namespace coinsim::spec
