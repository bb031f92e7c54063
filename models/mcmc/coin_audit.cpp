#include <algorithm>
#include <cmath>

#include <coinsim/models/mcmc/coin_audit.hpp>

namespace coinsim::mcmc {
namespace {

/// Counts in bytes, which the compiler turns into SIMD.
template <class Test>
std::uint64_t count_where(std::size_t begin, std::size_t end, Test test) {
    std::uint64_t total = 0;
    for (; begin < end; begin += 224) {
        std::uint8_t count = 0;
        for (std::size_t i = begin; i < std::min(end, begin + 224); ++i) {
            count += test(i);
        }
        total += count;
    }
    return total;
}

}  // namespace

CoinAudit::CoinAudit(const ArrayShape& shape) : lags_{shape.cells(), 1, shape.columns} {}

void CoinAudit::add(std::span<const std::uint8_t> coins) {
    const std::size_t cells = lags_[0];
    window_.insert(window_.end(), coins.begin(), coins.end());
    const std::uint8_t* all = window_.data();
    coins_ += window_.size() - cells;
    ones_ += count_where(cells, window_.size(), [all](std::size_t i) { return all[i]; });
    for (std::size_t k = 0; k < lags_.size(); ++k) {
        changes_[k] += count_where(cells, window_.size(), [all, lag = lags_[k]](std::size_t i) {
            return all[i] ^ all[i - lag];
        });
    }
    window_.erase(window_.begin(), window_.end() - static_cast<std::ptrdiff_t>(cells));
}

CoinFault CoinAudit::worst_fault() const {
    const auto mean_sign = [this](std::uint64_t count) {
        return 2 * static_cast<double>(count) / static_cast<double>(coins_) - 1;
    };
    return std::max<CoinFault>(
        {{"bias", mean_sign(ones_)},
         {"correlation from flip to flip", -mean_sign(changes_[0])},
         {"correlation along a row", -mean_sign(changes_[1])},
         {"correlation down a column", -mean_sign(changes_[2])}},
        [](const auto& a, const auto& b) { return std::abs(a.size) < std::abs(b.size); });
}

}  // namespace coinsim::mcmc
