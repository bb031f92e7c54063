// Adjacent cells compare their probabilities with the same uniform number, with chance ρ.
//
// At each flip every row is joined to the one above with chance ρ, and every column to the one on
// its left. Each rectangle that results draws one uniform number. So each cell keeps its mean, and
// equal cells a rows and b columns apart have correlation ρ^(a + b).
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

    /// Looks back before the first line as far as the lines are joined.
    std::span<const std::uint32_t> values(std::uint64_t flip) {
        for (std::size_t margin = 8;; margin *= 4) {
            const std::size_t begin = first_ > margin ? (first_ - margin) / 2 * 2 : 0;
            words_.resize(2 * (first_ + values_.size() - begin));
            stream_.words(flip, 2 * begin, words_);
            std::size_t head = first_ - begin;
            while (head > 0 && is_joined(head)) {
                --head;
            }
            if (begin == 0 || !is_joined(head)) {
                return spread(first_ - begin, words_[2 * head + 1]);
            }
        }
    }

private:
    bool is_joined(std::size_t line) const { return words_[2 * line] < joined_below_; }

    std::span<const std::uint32_t> spread(std::size_t line, std::uint32_t value) {
        const std::uint32_t limit = joined_below_;
        const std::uint32_t* words = &words_[2 * line];
        for (std::uint32_t& result : values_) {
            const std::uint32_t joined = -static_cast<std::uint32_t>(words[0] < limit);
            result = value = (value & joined) | (words[1] & ~joined);
            words += 2;
        }
        return values_;
    }

    RandomStream stream_;
    std::uint32_t joined_below_;
    std::size_t first_;
    std::vector<std::uint32_t> values_;
    std::vector<std::uint32_t> words_;
};

class NeighbourFlipper : public WordFlipper {
public:
    NeighbourFlipper(const PatchSite& site, double rho)
        : rows_(site.stream.child("rows"), rho, site.region.first_row, site.region.rows),
          columns_(site.stream.child("columns"), rho, site.region.first_column, patch_width) {}

private:
    void draw(std::span<const std::uint32_t> rows, std::uint64_t flip,
              std::uint32_t* words) override {
        crossed_words(rows_.values(flip).data(), columns_.values(flip).data(), rows, words);
    }

    JoinedLines rows_;
    JoinedLines columns_;
};

class Neighbour : public NoiseModel {
public:
    void declare(Parameters& parameters) override {
        parameters.add("rho", rho_, "Correlation of adjacent cells that have equal probabilities")
            .at_least(0)
            .below(1)
            .required();
    }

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
