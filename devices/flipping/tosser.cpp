#include <algorithm>
#include <array>

#include <coinsim/devices/flipping/tosser.hpp>
#include <coinsim/devices/flipping/word_kernel.hpp>
#include <coinsim/devices/probability_kernel.hpp>

namespace coinsim {
namespace {

class ThresholdTosser : public Tosser {
public:
    ThresholdTosser(const Region& region, const RandomStream& stream, std::uint64_t steps)
        : first_group_(region.first_group()), key_(stream.key()), steps_(steps) {}

    bool has_memory(const Chains& chains) const override { return chains.has_memory(); }

    void load(Chains chains, bool has_memory) override {
        if (has_memory) {
            take_transitions(chains.probability, chains.correlation, steps_);
            after_one_ = Thresholds(chains.correlation);
        }
        after_zero_ = Thresholds(chains.probability);
    }

    void toss(const FlipRequest& request, Coin* after_zero, Coin* after_one) override {
        compare_uniforms(key_, first_group_, after_zero_, request, after_zero);
        if (after_one != nullptr) {
            compare_uniforms(key_, first_group_, after_one_, request, after_one);
        }
    }

private:
    std::uint64_t first_group_;
    RandomStream::Key key_;
    std::uint64_t steps_;
    Thresholds after_zero_;
    Thresholds after_one_;
};

class KeyedFlipper : public WordFlipper {
public:
    explicit KeyedFlipper(const PatchSite& site) : site_(site) {}

private:
    void draw(std::span<const std::uint32_t> rows, std::uint64_t flip,
              std::uint32_t* words) override {
        keyed_words(site_.stream.key(), site_.region.first_group(), rows, flip, words);
    }

    PatchSite site_;
};

class RowTosser : public Tosser {
public:
    RowTosser(CellPipeline& pipeline, std::unique_ptr<Flipper> flipper)
        : pipeline_(pipeline), flipper_(std::move(flipper)) {}

    bool has_memory(const Chains& chains) const override {
        pipeline_.finish(chains, pipeline_.all_rows(), 0, finished());
        return finished().has_memory() || pipeline_.sets_memory_at_each_flip();
    }

    void load(Chains chains, bool /*has_memory*/) override { evaluated_ = std::move(chains); }

    /// Models that act on each flip take a band of rows at a time, to stay in the first-level
    /// cache.
    void toss(const FlipRequest& request, Coin* after_zero, Coin* after_one) override {
        if (!pipeline_.is_unfinished()) {
            return toss_together(request, after_zero, after_one);
        }
        const std::size_t rows = request.rows.size();
        for (std::size_t line = 0; line < rows; line += band_rows) {
            const auto band = request.rows.subspan(line, std::min(band_rows, rows - line));
            for (std::size_t flip = 0; flip < request.flips; ++flip) {
                const std::size_t offset = (flip * rows + line) * patch_width;
                toss_together({band, request.first_flip + flip}, after_zero + offset,
                              after_one != nullptr ? after_one + offset : nullptr);
            }
        }
    }

private:
    void toss_together(const FlipRequest& request, Coin* after_zero, Coin* after_one) {
        Chains& chains = finished();
        pipeline_.finish(evaluated_, request.rows, request.first_flip, chains);
        const std::array tosses{Toss{chains.probability, after_zero},
                                Toss{chains.correlation, after_one}};
        if (after_one != nullptr) {
            take_transitions(chains.probability, chains.correlation, 1);
        }
        flipper_->flip(request, std::span(tosses).first(after_one != nullptr ? 2 : 1));
    }

    static Chains& finished() {
        thread_local Chains chains;
        return chains;
    }

    CellPipeline& pipeline_;
    std::unique_ptr<Flipper> flipper_;
    Chains evaluated_;
};

}  // namespace

std::unique_ptr<Tosser> threshold_tosser(const Region& region, const RandomStream& stream,
                                         std::uint64_t steps) {
    return std::make_unique<ThresholdTosser>(region, stream, steps);
}

std::unique_ptr<Tosser> row_tosser(CellPipeline& pipeline, std::unique_ptr<Flipper> flipper,
                                   const PatchSite& site) {
    return std::make_unique<RowTosser>(
        pipeline, flipper ? std::move(flipper) : std::make_unique<KeyedFlipper>(site));
}

}  // namespace coinsim
