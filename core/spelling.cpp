#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <coinsim/core/spelling.hpp>

namespace coinsim {
namespace {

/// Levenshtein distance, ignoring letter case.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const unsigned char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const auto other = static_cast<unsigned char>(to[j - 1]);
            const std::size_t change = std::tolower(letter) != std::tolower(other) ? 1 : 0;
            const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + change});
            diagonal = std::exchange(row[j], best);
        }
    }
    return row.back();
}

}  // namespace

bool may_misspell(std::string_view wrong, std::string_view name) {
    return 2 * edit_distance(wrong, name) <= std::max(wrong.size(), name.size());
}

std::string suggest(std::string_view wrong, std::span<const std::string> names) {
    if (names.empty()) {
        return "Remove it.";
    }
    const auto distance = [&](const std::string& name) { return edit_distance(wrong, name); };
    const std::string& nearest = *std::ranges::min_element(names, {}, distance);
    if (may_misspell(wrong, nearest)) {
        return fmt::format("Did you mean \"{}\"?", nearest);
    }
    return fmt::format("Choose from: {}.", fmt::join(names, ", "));
}

}  // namespace coinsim
