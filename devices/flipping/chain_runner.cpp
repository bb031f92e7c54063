#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include <coinsim/core/scratch.hpp>
#include <coinsim/devices/flipping/chain_runner.hpp>

namespace coinsim {
namespace {

void copy_row(const Coin* from, std::size_t from_row, Coin* to, std::size_t to_row) {
    std::memmove(to + to_row * patch_width, from + from_row * patch_width, patch_width);
}

}  // namespace

ChainRunner::ChainRunner(const Region& region, std::unique_ptr<Tosser> tosser)
    : region_(region), tosser_(std::move(tosser)) {}

void ChainRunner::settle(std::uint64_t flip) {
    if (has_memory_) {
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
    compare_uniforms(stream.child("start").key(), region_.first_group(),
                     Thresholds(probability), {all_rows_}, state_.data());
}

void ChainRunner::flip(const FlipRequest& request, Coin* coins) {
    if (has_memory_) {
        flip_chains(request, coins);
    } else {
        tosser_->toss(request, coins, nullptr);
    }
}

void ChainRunner::flip_chains(const FlipRequest& request, Coin* coins) {
    catch_up(request.rows, request.first_flip);
    thread_local Scratch<Coin> scratch;
    const std::size_t cells = request.rows.size() * patch_width;
    Coin* start = scratch.reserve((request.flips + 1) * cells + coin_slack);
    Coin* after_one = start + cells;
    for (std::size_t i = 0; i < request.rows.size(); ++i) {
        copy_row(state_.data(), request.rows[i], start, i);
    }
    tosser_->toss(request, coins, after_one);
    const Coin* previous = start;
    for (std::size_t flip = 0; flip < request.flips; ++flip) {
        Coin* next = coins + flip * cells;
        step_chains(previous, next, after_one + flip * cells, next, cells);
        previous = next;
    }
    for (std::size_t i = 0; i < request.rows.size(); ++i) {
        copy_row(previous, i, state_.data(), request.rows[i]);
        next_flip_[request.rows[i]] = request.first_flip + request.flips;
    }
}

/// Finds the state of `rows` just before `flip` by replaying their draws backwards. `from_zero`
/// and `from_one` hold that state for either state at the point reached. A row is done when the
/// two agree, or when the replay meets its saved state.
void ChainRunner::catch_up(std::span<const std::uint32_t> rows, std::uint64_t flip) {
    thread_local std::vector<std::uint32_t> late;
    late.clear();
    std::ranges::copy_if(rows, std::back_inserter(late),
                         [&](std::uint32_t row) { return next_flip_[row] < flip; });
    thread_local Scratch<Coin> scratch;
    const std::size_t stride = late.size() * patch_width + coin_slack;
    Coin* from_zero = scratch.reserve(4 * stride);
    Coin* from_one = from_zero + stride;
    Coin* after_zero = from_one + stride;
    Coin* after_one = after_zero + stride;
    for (std::uint64_t reached = flip; !late.empty();) {
        tosser_->toss({late, --reached}, after_zero, after_one);
        if (reached + 1 < flip) {
            step_chains(after_zero, from_zero, from_one, after_zero, late.size() * patch_width);
            step_chains(after_one, from_zero, from_one, after_one, late.size() * patch_width);
        }
        std::size_t kept = 0;
        for (std::size_t i = 0; i < late.size(); ++i) {
            const Coin* zero = after_zero + i * patch_width;
            const Coin* one = after_one + i * patch_width;
            const std::uint32_t row = late[i];
            if (next_flip_[row] == reached || std::memcmp(zero, one, patch_width) == 0) {
                Coin* state = &state_[row * patch_width];
                step_chains(state, zero, one, state, patch_width);
                next_flip_[row] = flip;
            } else {
                copy_row(zero, 0, from_zero, kept);
                copy_row(one, 0, from_one, kept);
                late[kept++] = row;
            }
        }
        late.resize(kept);
    }
}

}  // namespace coinsim
