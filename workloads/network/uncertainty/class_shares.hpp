// How a sampled network divides its belief among the classes, and what follows from that.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace coinsim {

struct ClassShares {
    std::size_t classes = 0;
    std::vector<float> shares;  ///< inputs × classes: vote shares or mean softmax

    std::size_t inputs() const { return classes == 0 ? 0 : shares.size() / classes; }
    std::span<const float> of(std::size_t input) const {
        return std::span(shares).subspan(input * classes, classes);
    }
};

/// The network's answer for one input. Ties go to the lowest class.
struct Answer {
    std::int32_t first = 0;
    std::optional<std::int32_t> second;  ///< Empty if the vote is unanimous.
    float entropy = 0;                   ///< −Σ p ln p / ln C: 0 if unanimous, 1 if flat.
};

std::vector<Answer> answers_of(const ClassShares& shares);

}  // namespace coinsim
