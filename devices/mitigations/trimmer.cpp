#include <algorithm>
#include <cmath>

#include <coinsim/core/integers.hpp>
#include <coinsim/devices/flipping/chain_runner.hpp>
#include <coinsim/devices/mitigations/trimmer.hpp>
#include <coinsim/devices/probability_kernel.hpp>

namespace coinsim {

Trimmer::Trimmer(const TrimPlan& plan, const PatchSite& site, std::vector<float> settings,
                 std::vector<float> fair_settings)
    : plan_(plan),
      site_(site),
      settings_(std::move(settings)),
      fair_settings_(std::move(fair_settings)),
      correction_(settings_.size()) {}

std::uint64_t Trimmer::next_trim() const {
    return plan_.between > no_update / trims_ ? no_update : trims_ * plan_.between;
}

/// Half a count on each side keeps the estimate finite.
std::vector<float> Trimmer::trim(CellPipeline& pipeline) {
    constexpr double range = 16;
    const std::vector<std::uint32_t> ones = count_ones(
        pipeline.respond(corrected(fair_settings_), plan_.flip_interval_s), pipeline.all_rows());
    for (std::size_t i = 0; i < ones.size(); ++i) {
        const auto zeros = static_cast<double>(plan_.flips - ones[i]);
        const double error = std::log((ones[i] + 0.5) / (zeros + 0.5));
        correction_[i] = static_cast<float>(std::clamp(correction_[i] - error, -range, range));
    }
    ++trims_;
    return corrected(settings_);
}

std::vector<float> Trimmer::corrected(std::vector<float> settings) const {
    shift_logits(settings, correction_, 1);
    return settings;
}

std::vector<std::uint32_t> Trimmer::count_ones(Chains chains,
                                               std::span<const std::uint32_t> rows) const {
    const RandomStream stream = site_.stream.child("trim").child(trims_);
    std::vector<float> stationary = chains.probability;
    ChainRunner runner(site_.region, threshold_tosser(site_.region, stream, 1));
    runner.load(std::move(chains), 0);
    if (runner.has_memory()) {
        runner.start(std::move(stationary), stream);
    }
    const std::size_t cells = correction_.size();
    const std::uint64_t batch = std::min(ceil_div(2048, rows.size()), plan_.flips);
    std::vector<Coin> coins(batch * cells + coin_slack);
    std::vector<std::uint32_t> ones(cells);
    for (std::uint64_t done = 0; done < plan_.flips; done += batch) {
        const std::size_t flips = std::min(batch, plan_.flips - done);
        runner.flip({rows, done, flips}, coins.data());
        for (std::size_t flip = 0; flip < flips; ++flip) {
            std::transform(ones.begin(), ones.end(), &coins[flip * cells], ones.begin(),
                           [](std::uint32_t count, Coin coin) { return count + (coin & 1); });
        }
    }
    return ones;
}

}  // namespace coinsim
