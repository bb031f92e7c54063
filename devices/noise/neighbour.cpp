// Adjacent cells compare their probabilities with the same uniform number, with chance ρ.
//
// At each flip every row is joined to the one above with chance ρ, and every column to the one on
// its left. Each rectangle that results draws one uniform number. So each cell keeps its mean, and
// equal cells a rows and b columns apart have correlation ρ^(a + b).
#include <utility>
#include <vector>

#include <coinsim/devices/cell_model.hpp>
#include <coinsim/devices/flipping/word_kernel.hpp>

namespace coinsim {
namespace {

/// The rows, or the columns, of an array. Each has two random words at a flip: one decides
/// whether it is joined, and the other is its value if not.
class JoinedLines {
public:
    JoinedLines(const RandomStream& stream, double rho, std::size_t first, std::size_t count)
        : stream_(stream),
          joined_below_(static_cast<std::uint32_t>(rho * 0x1p32)),
          first_(first),
          values_(count) {}

    std::span<const std::uint32_t> values(std::uint64_t flip) {
        if (std::exchange(flip_, flip) != flip) {
            draw(flip);
        }
        return values_;
    }

private:
    /// Looks back before the first line as far as the lines are joined.
    void draw(std::uint64_t flip) {
        thread_local std::vector<std::uint32_t> words;
        for (std::size_t margin = 8;; margin *= 4) {
            const std::size_t begin = first_ > margin ? (first_ - margin) / 2 * 2 : 0;
            words.resize(std::max(words.size(), 2 * (first_ + values_.size() - begin)));
            stream_.words(flip, 2 * begin, {words.data(), 2 * (first_ + values_.size() - begin)});
            std::size_t head = first_ - begin;
            while (head > 0 && words[2 * head] < joined_below_) {
                --head;
            }
            if (begin == 0 || words[2 * head] >= joined_below_) {
                return spread(&words[2 * (first_ - begin)], words[2 * head + 1]);
            }
        }
    }

    void spread(const std::uint32_t* words, std::uint32_t value) {
        const std::uint32_t limit = joined_below_;
        for (std::uint32_t& result : values_) {
            const std::uint32_t joined = -static_cast<std::uint32_t>(words[0] < limit);
            result = value = (value & joined) | (words[1] & ~joined);
            words += 2;
        }
    }

    RandomStream stream_;
    std::uint32_t joined_below_;
    std::size_t first_;
    std::vector<std::uint32_t> values_;
    std::optional<std::uint64_t> flip_;  ///< That of the values.
};

class NeighbourFlipper : public WordFlipper {
public:
    NeighbourFlipper(const PatchSite& site, double rho)
        : recent_(band_flips,
                  {{site.stream.child("rows"), rho, site.region.first_row, site.region.rows},
                   {site.stream.child("columns"), rho, site.region.first_column, patch_width}}) {}

private:
    struct Grid {
        JoinedLines rows;
        JoinedLines columns;
    };

    void draw(std::span<const std::uint32_t> rows, std::uint64_t flip,
              std::uint32_t* words) override {
        Grid& grid = recent_[flip % band_flips];
        crossed_words(grid.rows.values(flip).data(), grid.columns.values(flip).data(), rows, words);
    }

    std::vector<Grid> recent_;
};

class Neighbour : public NoiseModel {
public:
    void declare(Parameters& parameters) override {
        parameters.add("rho", rho_, "Correlation of adjacent cells that have equal probabilities")
            .at_least(0)
            .below(1)
            .required();
    }

    /// As with stuck cells, XOR is the cure and pairing is not.
    Stage stage() const override { return Stage::stuck; }
    void apply(Cells& /*cells*/) const override {}

    bool has_flipper() const override { return rho_ > 0; }
    std::unique_ptr<Flipper> flipper(const PatchSite& site) const override {
        return std::make_unique<NeighbourFlipper>(site, rho_);
    }

private:
    double rho_ = 0;
};

const Registration<Neighbour> neighbour_model("neighbour", "Adjacent cells tend to flip alike");

}  // namespace
}  // namespace coinsim
