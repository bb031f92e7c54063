#include <algorithm>
#include <cstring>
#include <numeric>

#include <coinsim/core/scratch.hpp>
#include <coinsim/devices/chain_patch.hpp>

namespace coinsim {
namespace {

void copy_row(const Coin* from, std::size_t from_row, Coin* to, std::size_t to_row) {
    std::memmove(to + to_row * patch_width, from + from_row * patch_width, patch_width);
}

}  // namespace

ChainPatch::ChainPatch(const Region& region, CellPipeline pipeline, const RandomStream& stream)
    : CoinPatch(region), pipeline_(std::move(pipeline)), stream_(stream) {
    Chains chains = pipeline_.evaluate();
    if (!chains.correlation.empty() || pipeline_.next_update() != CellPipeline::no_update) {
        all_rows_.resize(region.rows);
        std::iota(all_rows_.begin(), all_rows_.end(), 0);
        next_flip_.resize(region.rows);
        state_.resize(region.padded_cells() + coin_slack);
        // A chain starts in its stationary law.
        compare_uniforms(stream_.child("start").key(), region.first_group(),
                         Thresholds(chains.probability), {all_rows_}, state_.data());
    }
    load(std::move(chains));
}

void ChainPatch::flip(const FlipRequest& request, Coin* coins) {
    const std::uint64_t end = request.first_flip + request.flips;
    for (std::uint64_t flip = request.first_flip; flip < end;) {
        while (pipeline_.next_update() <= flip) {
            update_cells();
        }
        const FlipRequest part{request.rows, flip, std::min(end, pipeline_.next_update()) - flip};
        if (after_one_) {
            flip_chains(part, coins);
        } else {
            compare(after_zero_, part, coins);
        }
        flip += part.flips;
        coins += part.flips * request.rows.size() * patch_width;
    }
}

/// A negative ρ is limited to what the probability allows, so that the mean stays p.
void ChainPatch::load(Chains chains) {
    after_one_.reset();
    if (!chains.correlation.empty()) {
        for (std::size_t i = 0; i < chains.probability.size(); ++i) {
            const float p = chains.probability[i];
            const float lowest = -std::min(p, 1 - p) / std::max(p, 1 - p);
            const float rho = std::max(chains.correlation[i], lowest);
            chains.probability[i] = std::min(p * (1 - rho), 1.0F);
            chains.correlation[i] = std::min(std::max(p + rho * (1 - p), 0.0F), 1.0F);
        }
        after_one_.emplace(std::move(chains.correlation));
    }
    after_zero_ = Thresholds(std::move(chains.probability));
}

/// Rows that sleep are brought up to the update first, while the old probabilities are at hand.
void ChainPatch::update_cells() {
    const std::uint64_t due = pipeline_.next_update();
    pipeline_.advance();
    Chains chains = pipeline_.evaluate();
    if (after_one_) {
        catch_up(all_rows_, due);
    } else if (!chains.correlation.empty()) {
        compare(after_zero_, {all_rows_, due - 1}, state_.data());
        std::ranges::fill(next_flip_, due);
    }
    load(std::move(chains));
}

void ChainPatch::flip_chains(const FlipRequest& request, Coin* coins) {
    catch_up(request.rows, request.first_flip);
    thread_local Scratch<Coin> scratch;
    const std::size_t cells = request.rows.size() * patch_width;
    Coin* start = scratch.reserve((request.flips + 1) * cells + coin_slack);
    Coin* after_one = start + cells;
    for (std::size_t i = 0; i < request.rows.size(); ++i) {
        copy_row(state_.data(), request.rows[i], start, i);
    }
    compare(after_zero_, request, coins);
    compare(*after_one_, request, after_one);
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
void ChainPatch::catch_up(std::span<const std::uint32_t> rows, std::uint64_t flip) {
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
        const FlipRequest earlier{late, --reached};
        compare(after_zero_, earlier, after_zero);
        compare(*after_one_, earlier, after_one);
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

void ChainPatch::compare(const Thresholds& thresholds, const FlipRequest& request,
                         Coin* coins) const {
    compare_uniforms(stream_.key(), region().first_group(), thresholds, request, coins);
}

}  // namespace coinsim
