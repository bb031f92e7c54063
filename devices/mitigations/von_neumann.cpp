#include <algorithm>
#include <numeric>

#include <coinsim/core/error.hpp>
#include <coinsim/core/integers.hpp>
#include <coinsim/devices/mitigations/settings.hpp>
#include <coinsim/devices/mitigations/von_neumann.hpp>

namespace coinsim {

VonNeumannPatch::VonNeumannPatch(std::unique_ptr<CoinPatch> flips, bool is_recording)
    : CoinPatch(flips->region()),
      flips_(std::move(flips)),
      all_rows_(region().rows),
      queue_(region().padded_cells()),
      end_(queue_.size(), 1),
      is_real_(queue_.size()),
      is_recording_(is_recording),
      batch_pairs_(is_recording ? 1 : ceil_div(32, region().rows)),
      batch_(2 * batch_pairs_ * queue_.size() + coin_slack) {
    std::iota(all_rows_.begin(), all_rows_.end(), 0);
    for (std::size_t i = 0; i < is_real_.size(); ++i) {
        is_real_[i] = i % patch_width < region().columns ? 1 : 0;
    }
}

void VonNeumannPatch::flip(const FlipRequest& request, Coin* coins) {
    flips_for(request.first_flip);
    for (std::size_t flip = 0; flip < request.flips; ++flip) {
        fill_queues();
        for (const std::size_t row : request.rows) {
            const std::uint32_t* queue = &queue_[row * patch_width];
            for (std::size_t column = 0; column < patch_width; ++column) {
                *coins++ = (queue[column] & 1) * heads;
            }
        }
        drop_coin();
    }
}

void VonNeumannPatch::skip_to(std::uint64_t flip) {
    if (!is_recording_) {
        next_pair_ = std::max(next_pair_, ceil_div(flip, 2));
    }
}

std::uint64_t VonNeumannPatch::flips_for(std::uint64_t coins) {
    while (coins_ < coins) {
        fill_queues();
        drop_coin();
    }
    return 2 * used_pairs_;
}

void VonNeumannPatch::fill_queues() {
    constexpr std::uint64_t patience = 1 << 18;
    const auto is_any_empty = [this] {
        return std::inner_product(end_.begin(), end_.end(), is_real_.begin(), 0U, std::bit_or(),
                                  std::bit_and()) != 0;
    };
    for (std::uint64_t tries = 0; is_any_empty(); ++tries) {
        if (tries == patience) {
            throw InputError(
                "device.conditioning.von_neumann got no coin from a cell in {} pairs of flips: it "
                "is stuck, far slower than the clock, or set to 0 or 1 by device.bias_bits. Use "
                "xor, or add spacing.",
                patience);
        }
        draw_pair();
    }
}

void VonNeumannPatch::draw_pair() {
    const std::size_t cells = queue_.size();
    if (next_pair_ >= batch_end_) {
        flips_->flip({all_rows_, 2 * next_pair_, 2 * batch_pairs_}, batch_.data());
        batch_end_ = next_pair_ + batch_pairs_;
    }
    const std::uint64_t place = next_pair_ + batch_pairs_ - batch_end_;
    const Coin* first = &batch_[2 * place * cells];
    const Coin* second = first + cells;
    std::uint32_t* queue = queue_.data();
    std::uint32_t* end = end_.data();
    constexpr std::uint32_t room = (1U << Conditioning::queue_depth) - 1;
    for (std::size_t i = 0; i < cells; ++i) {
        const std::uint32_t added = end[i] & room & -((first[i] ^ second[i]) & 1U);
        queue[i] |= added & -(first[i] & 1U);
        end[i] += added;
    }
    ++next_pair_;
    ++used_pairs_;
}

void VonNeumannPatch::drop_coin() {
    for (std::size_t i = 0; i < queue_.size(); ++i) {
        queue_[i] >>= 1;
        end_[i] >>= 1;
    }
    ++coins_;
    const std::uint64_t lag = 2 * used_pairs_ - Conditioning::flips_per_paired_coin * coins_;
    worst_lag_ = std::max(worst_lag_, static_cast<std::int64_t>(lag));
}

}  // namespace coinsim
