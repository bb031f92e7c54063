#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <utility>

#include <coinsim/core/scratch.hpp>
#include <coinsim/devices/flipping/chain_runner.hpp>

namespace coinsim {
namespace {

/// One row's coins, as two words.
using CoinRow = std::array<std::uint64_t, 2>;

CoinRow load_row(const Coin* coins, std::size_t row) {
    CoinRow words;
    std::memcpy(words.data(), coins + row * patch_width, patch_width);
    return words;
}

void store_row(const CoinRow& words, Coin* coins, std::size_t row) {
    std::memcpy(coins + row * patch_width, words.data(), patch_width);
}

/// A row's state after some flips, for either state of each cell before them.
struct RowOutcomes {
    CoinRow from_zero{0, 0};
    CoinRow from_one{~0ULL, ~0ULL};

    CoinRow from(const CoinRow& state) const {
        return {(state[0] & from_one[0]) | (~state[0] & from_zero[0]),
                (state[1] & from_one[1]) | (~state[1] & from_zero[1])};
    }
    bool agree() const { return from_zero[0] == from_one[0] && from_zero[1] == from_one[1]; }
};

}  // namespace

ChainRunner::ChainRunner(const Region& region, std::unique_ptr<Tosser> tosser)
    : region_(region), tosser_(std::move(tosser)) {}

void ChainRunner::settle(std::uint64_t flip) {
    if (has_memory_) {
        put_back();
        catch_up(all_rows_, flip);
    }
}

void ChainRunner::load(Chains chains, std::uint64_t flip) {
    const bool had_memory = std::exchange(has_memory_, tosser_->has_memory(chains));
    if (has_memory_ && !had_memory) {
        all_rows_.resize(region_.rows);
        std::iota(all_rows_.begin(), all_rows_.end(), 0);
        next_flip_.assign(region_.rows, flip);
        state_.resize(region_.padded_cells() + coin_slack);
        if (flip > 0) {
            tosser_->toss({all_rows_, flip - 1}, state_.data(), nullptr);
        }
    }
    tosser_->load(std::move(chains), has_memory_);
}

void ChainRunner::start(std::vector<float> probability, const RandomStream& stream) {
    compare_uniforms(stream.child("start").key(), region_.first_group(), Thresholds(probability),
                     {all_rows_}, state_.data());
}

void ChainRunner::flip(const FlipRequest& request, Coin* coins) {
    if (has_memory_) {
        flip_chains(request, coins);
    } else {
        tosser_->toss(request, coins, nullptr);
    }
}

void ChainRunner::flip_chains(const FlipRequest& request, Coin* coins) {
    if (request.first_flip != awake_next_flip_ || !std::ranges::equal(request.rows, awake_rows_)) {
        put_back();
        wake(request.rows, request.first_flip);
    }
    thread_local Scratch<Coin> scratch;
    const std::size_t cells = request.rows.size() * patch_width;
    Coin* after_one = scratch.reserve(request.flips * cells + coin_slack);
    tosser_->toss(request, coins, after_one);
    const Coin* previous = awake_state_.data();
    for (std::size_t flip = 0; flip < request.flips; ++flip) {
        Coin* next = coins + flip * cells;
        step_chains(previous, next, after_one + flip * cells, next, cells);
        previous = next;
    }
    std::copy_n(previous, cells, awake_state_.begin());
    awake_next_flip_ += request.flips;
}

void ChainRunner::wake(std::span<const std::uint32_t> rows, std::uint64_t flip) {
    catch_up(rows, flip);
    awake_rows_.assign(rows.begin(), rows.end());
    awake_state_.resize(std::max(awake_state_.size(), rows.size() * patch_width));
    awake_next_flip_ = flip;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        store_row(load_row(state_.data(), rows[i]), awake_state_.data(), i);
    }
}

void ChainRunner::put_back() {
    for (std::size_t i = 0; i < awake_rows_.size(); ++i) {
        store_row(load_row(awake_state_.data(), i), state_.data(), awake_rows_[i]);
        next_flip_[awake_rows_[i]] = awake_next_flip_;
    }
    awake_rows_.clear();
}

/// Finds the state of `rows` just before `flip` by replaying their draws backwards, a few flips at
/// a time. A row is done when its past no longer matters, or when the replay meets its saved state.
void ChainRunner::catch_up(std::span<const std::uint32_t> rows, std::uint64_t flip) {
    constexpr std::uint64_t flips_together = 8;
    std::vector<std::uint32_t> late;
    late.reserve(rows.size());
    std::ranges::copy_if(rows, std::back_inserter(late),
                         [&](std::uint32_t row) { return next_flip_[row] < flip; });
    std::vector<RowOutcomes> outcomes(late.size());
    thread_local Scratch<Coin> scratch;
    const std::size_t room = flips_together * late.size() * patch_width + coin_slack;
    Coin* after_zero = scratch.reserve(2 * room);
    Coin* after_one = after_zero + room;
    for (std::uint64_t end = flip, begin = 0; !late.empty(); end = begin) {
        const std::uint64_t oldest =
            next_flip_[std::ranges::min(late, {}, [&](auto row) { return next_flip_[row]; })];
        begin = end - std::min(flips_together, end - oldest);
        tosser_->toss({late, begin, end - begin}, after_zero, after_one);
        std::size_t kept = 0;
        for (std::size_t i = 0; i < late.size(); ++i) {
            const std::uint32_t row = late[i];
            RowOutcomes outcome = outcomes[i];
            for (std::uint64_t n = end; n > std::max(begin, next_flip_[row]); --n) {
                const std::size_t line = (n - 1 - begin) * late.size() + i;
                outcome = {outcome.from(load_row(after_zero, line)),
                           outcome.from(load_row(after_one, line))};
            }
            if (next_flip_[row] >= begin || outcome.agree()) {
                store_row(outcome.from(load_row(state_.data(), row)), state_.data(), row);
                next_flip_[row] = flip;
            } else {
                outcomes[kept] = outcome;
                late[kept++] = row;
            }
        }
        late.resize(kept);
    }
}

}  // namespace coinsim
