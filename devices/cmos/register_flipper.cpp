#include <algorithm>
#include <unordered_map>

#include <coinsim/devices/cmos/register_flipper.hpp>

namespace coinsim {
namespace {

BitMatrix identity_bit_matrix() {
    BitMatrix matrix;
    for (std::size_t bit = 0; bit < matrix.size(); ++bit) {
        matrix[bit] = 1U << bit;
    }
    return matrix;
}

/// One of a generator's registers, for every cell of a patch. Cells that share a generator hold
/// copies of it.
class RegisterBank {
public:
    RegisterBank(ShiftRegister shape, const Region& region, const RandomStream& stream,
                 std::uint64_t cells_per_generator)
        : shape_(std::move(shape)), seeds_(region.padded_cells()) {
        const std::uint64_t states = (1ULL << shape_.taps.front()) - 1;  // All but zero.
        const std::uint64_t first = region.first_column / cells_per_generator / 4 * 4;
        std::array<std::uint32_t, patch_width + 4> words{};
        for (std::size_t row = 0; row < region.rows; ++row) {
            stream.words(region.first_row + row, first, words);
            for (std::size_t i = 0; i < patch_width; ++i) {
                const std::uint64_t generator = (region.first_column + i) / cells_per_generator;
                seeds_[row * patch_width + i] = 1 + words[generator - first] % states;
            }
        }
        state_ = seeds_;
    }

    void step(std::span<const std::uint32_t> rows, RegisterOutput output) {
        step_registers(shape_, state_.data(), rows, output);
    }

    void seek(std::size_t row, std::uint64_t from_flip, std::uint64_t to_flip) {
        const std::span state = std::span(state_).subspan(row * patch_width, patch_width);
        if (to_flip < from_flip) {
            std::copy_n(&seeds_[row * patch_width], patch_width, state.begin());
            from_flip = 0;
        }
        apply_bit_matrix(jump(to_flip - from_flip), state);
    }

private:
    const BitMatrix& jump(std::uint64_t flips) {
        constexpr std::size_t most_kept = 512;
        if (jumps_.size() > most_kept) {
            jumps_.clear();
        }
        const auto [place, is_new] = jumps_.try_emplace(flips);
        if (is_new) {
            place->second = jump_matrix(shape_, flips);
        }
        return place->second;
    }

    ShiftRegister shape_;
    std::vector<std::uint32_t> seeds_;
    std::vector<std::uint32_t> state_;
    std::unordered_map<std::uint64_t, BitMatrix> jumps_;
};

class RegisterFlipper : public WordFlipper {
public:
    RegisterFlipper(const Generator& generator, const PatchSite& site)
        : unused_bits_(32 - generator.word_bits), next_flip_(site.region.rows) {
        for (const ShiftRegister& shape : generator.registers) {
            banks_.emplace_back(shape, site.region, site.stream.child(banks_.size()),
                                generator.cells_per_generator);
        }
    }

private:
    void draw(std::span<const std::uint32_t> rows, std::uint64_t flip,
              std::uint32_t* words) override {
        for (const std::uint32_t row : rows) {
            if (next_flip_[row] != flip) {
                for (RegisterBank& bank : banks_) {
                    bank.seek(row, next_flip_[row], flip);
                }
            }
            next_flip_[row] = flip + 1;
        }
        for (RegisterBank& bank : banks_) {
            bank.step(rows, {words, &bank != banks_.data(), unused_bits_});
        }
    }

    int unused_bits_;
    std::vector<RegisterBank> banks_;
    std::vector<std::uint64_t> next_flip_;  ///< For each row.
};

}  // namespace

std::unique_ptr<Flipper> register_flipper(const Generator& generator, const PatchSite& site) {
    return std::make_unique<RegisterFlipper>(generator, site);
}

BitMatrix jump_matrix(const ShiftRegister& shape, std::uint64_t flips) {
    BitMatrix jump = identity_bit_matrix();
    BitMatrix power = jump;
    step_registers(shape, power.data(), std::array{0U, 1U}, {});
    for (; flips > 0; flips /= 2) {
        if (flips % 2 == 1) {
            apply_bit_matrix(power, jump);
        }
        apply_bit_matrix(BitMatrix(power), power);
    }
    return jump;
}

std::vector<int> maximal_taps(int width) {
    static const std::vector<std::vector<int>> below_width{
        {1},          {2},          {3},        {3},         {5},          {6},  {6, 5, 4},    {5},
        {7},          {9},          {11, 8, 6}, {12, 10, 9}, {13, 11, 9},  {14}, {14, 13, 11}, {14},
        {11},         {18, 17, 14}, {17},       {19},        {21},         {18}, {23, 21, 20}, {22},
        {25, 24, 20}, {26, 25, 22}, {25},       {27},        {29, 26, 24}, {28}, {30, 26, 25}};
    std::vector<int> taps = below_width.at(width - 2);
    taps.insert(taps.begin(), width);
    return taps;
}

std::vector<ShiftRegister> taus88_registers() {
    return {{{31, 18}, 12}, {{29, 27}, 4}, {{28, 25}, 17}};
}

}  // namespace coinsim
