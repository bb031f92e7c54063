#include <algorithm>
#include <cstring>
#include <functional>
#include <vector>

#include <coinsim/devices/region.hpp>
#include <coinsim/models/crossbar/arithmetic/subset_sum_kernel.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/models/crossbar/arithmetic/subset_sum_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Shorts = hn::CappedTag<std::int16_t, patch_width>;
using Eight = hn::FixedTag<std::int16_t, 8>;
constexpr std::size_t lanes = hn::MaxLanes(Shorts());
constexpr std::size_t table_entries = 1 << rows_per_table;

/// One value for each vector of the batch: a cache line.
struct alignas(64) Line {
    std::int16_t values[batch_vectors];
};

template <class Wide>
HWY_INLINE void interleave(Wide wide, const hn::Vec<Eight> (&from)[8], hn::Vec<Eight> (&to)[8],
                           std::size_t distance) {
    HWY_UNROLL(4)
    for (std::size_t pair = 0; pair < 4; ++pair) {
        const std::size_t first = pair / distance * 2 * distance + pair % distance;
        const auto a = hn::BitCast(wide, from[first]);
        const auto b = hn::BitCast(wide, from[first + distance]);
        to[2 * pair] = hn::BitCast(Eight(), hn::InterleaveLower(wide, a, b));
        to[2 * pair + 1] = hn::BitCast(Eight(), hn::InterleaveUpper(wide, a, b));
    }
}

HWY_INLINE void transpose(hn::Vec<Eight> (&from)[8], hn::Vec<Eight> (&to)[8]) {
    interleave(Eight(), from, to, 1);
    interleave(hn::Repartition<std::int32_t, Eight>(), to, from, 2);
    interleave(hn::Repartition<std::int64_t, Eight>(), from, to, 4);
}

/// Gives one line for each row. Vectors past the batch's last repeat it.
HWY_INLINE void transpose_inputs(const VectorBatch& batch, Line* rows) {
    for (std::size_t vector = 0; vector < batch_vectors; vector += 8) {
        for (std::size_t row = 0; row < batch.rows; row += 8) {
            hn::Vec<Eight> by_vector[8];
            hn::Vec<Eight> by_row[8];
            HWY_UNROLL(8)
            for (std::size_t i = 0; i < 8; ++i) {
                by_vector[i] =
                    hn::LoadU(Eight(), batch.inputs[std::min(vector + i, batch.vectors - 1)] + row);
            }
            transpose(by_vector, by_row);
            HWY_UNROLL(8)
            for (std::size_t i = 0; i < 8; ++i) {
                hn::Store(by_row[i], Eight(), rows[row + i].values + vector);
            }
        }
    }
    std::fill(rows + batch.rows, rows + round_up(batch.rows, rows_per_pass), Line{});
}

HWY_INLINE void fill_tables(const Line* rows, Line* tables) {
    for (std::size_t table = 0; table < tables_per_pass; ++table, tables += table_entries) {
        tables[0] = {};
        for (std::size_t filled = 1; filled < table_entries; filled *= 2, ++rows) {
            for (std::size_t lane = 0; lane < batch_vectors; lane += lanes) {
                const auto row = hn::Load(Shorts(), rows->values + lane);
                for (std::size_t entry = 0; entry < filled; ++entry) {
                    hn::Store(hn::Add(hn::Load(Shorts(), tables[entry].values + lane), row),
                              Shorts(), tables[filled + entry].values + lane);
                }
            }
        }
    }
}

/// Loads are the bottleneck, so one brings a table's offsets for four columns.
template <bool First>
HWY_NOINLINE void look_up(const Line* tables, const std::int16_t* offsets, std::size_t strips,
                          Line* sums) {
    constexpr std::size_t parts = batch_vectors / lanes;
    const auto* base = reinterpret_cast<const char*>(tables);
    for (std::size_t column = 0; column < strips * patch_width; column += 4, sums += 4) {
        hn::Vec<Shorts> totals[4 * parts];
        HWY_UNROLL(16)
        for (std::size_t i = 0; i < 4 * parts; ++i) {
            totals[i] = First ? hn::Zero(Shorts())
                              : hn::Load(Shorts(), sums[i / parts].values + i % parts * lanes);
        }
        const std::int16_t* own =
            offsets + column / patch_width * tables_per_pass * patch_width + column % patch_width;
        HWY_UNROLL(1)  // Unrolled, the compiler reorders the sums and runs out of registers.
        for (std::size_t table = 0; table < tables_per_pass; ++table) {
            std::uint64_t four = 0;
            std::memcpy(&four, own + table * patch_width, sizeof four);
            HWY_UNROLL(16)
            for (std::size_t i = 0; i < 4 * parts; ++i) {
                const auto* entry = reinterpret_cast<const std::int16_t*>(
                    base + (four >> 16 * (i / parts) & 0xFFFF));
                totals[i] = hn::Add(totals[i], hn::Load(Shorts(), entry + i % parts * lanes));
            }
        }
        HWY_UNROLL(16)
        for (std::size_t i = 0; i < 4 * parts; ++i) {
            hn::Store(totals[i], Shorts(), sums[i / parts].values + i % parts * lanes);
        }
    }
}

/// Sums run in 16 bits, and are moved to the float results before they could overflow.
class NarrowSums {
public:
    NarrowSums(const VectorBatch& batch, const SubsetSumMatrices& matrices, bool is_signed,
               Line* sums)
        : batch_(batch),
          negatives_(matrices.negatives),
          largest_sum_(255 * matrices.fullest_column),
          is_signed_(is_signed),
          sums_(sums) {}

    /// `magnitudes` is each vector's Σ|x| over the pass.
    HWY_INLINE void add_pass(std::size_t pass, const Line* tables, const Line& magnitudes) {
        const int limit = is_signed_ ? 32767 : 65535;
        for (std::size_t i = 0; i < batch_vectors && largest_sum_ > static_cast<std::size_t>(limit);
             ++i) {
            if (bounds_[i] + magnitudes.values[i] > limit) {
                flush();
            }
        }
        std::transform(bounds_.begin(), bounds_.end(), magnitudes.values, bounds_.begin(),
                       std::plus());
        for (std::size_t matrix = 0; matrix < batch_.matrices + (negatives_ != nullptr ? 1 : 0);
             ++matrix) {
            const std::int16_t* offsets =
                (matrix < batch_.matrices ? batch_.packed + matrix * batch_.packed_stride
                                          : negatives_) +
                subset_index_size(pass * rows_per_pass, batch_.strips);
            if (empty_) {
                look_up<true>(tables, offsets, batch_.strips, sums_ + matrix * columns());
            } else {
                look_up<false>(tables, offsets, batch_.strips, sums_ + matrix * columns());
            }
        }
        empty_ = false;
    }

    HWY_NOINLINE void flush() {
        if (empty_) {
            std::fill_n(sums_, (batch_.matrices + 1) * columns(), Line{});
        }
        for (std::size_t matrix = 0; matrix < batch_.matrices; ++matrix) {
            for (std::size_t vector = 0; vector < batch_.vectors; vector += 8) {
                for (std::size_t column = 0; column < columns(); column += 8) {
                    flush_square(matrix, vector, column);
                }
            }
        }
        bounds_ = {};
        empty_ = flushed_ = true;
    }

private:
    std::size_t columns() const { return batch_.strips * patch_width; }

    HWY_INLINE void flush_square(std::size_t matrix, std::size_t vector, std::size_t column) const {
        const Line* sums = sums_ + matrix * columns() + column;
        const Line* offsets = sums_ + batch_.matrices * columns() + column;
        hn::Vec<Eight> by_column[8];
        hn::Vec<Eight> by_vector[8];
        HWY_UNROLL(8)
        for (std::size_t i = 0; i < 8; ++i) {
            by_column[i] = hn::Load(Eight(), sums[i].values + vector);
            if (negatives_ != nullptr) {
                by_column[i] = hn::Sub(by_column[i], hn::Load(Eight(), offsets[i].values + vector));
            }
        }
        transpose(by_column, by_vector);
        HWY_UNROLL(8)
        for (std::size_t i = 0; i < 8; ++i) {
            if (vector + i < batch_.vectors) {
                store_widened(by_vector[i],
                              batch_.sums[vector + i] + matrix * batch_.sums_stride + column);
            }
        }
    }

    HWY_INLINE void store_widened(hn::Vec<Eight> narrow, float* out) const {
        const hn::CappedTag<std::int32_t, 8> words;
        const hn::RebindToFloat<decltype(words)> floats;
        const hn::Rebind<std::int16_t, decltype(words)> shorts;
        HWY_ALIGN std::int16_t values[8];
        hn::Store(narrow, Eight(), values);
        for (std::size_t i = 0; i < 8; i += hn::Lanes(words)) {
            const auto wide = hn::And(hn::PromoteTo(words, hn::Load(shorts, values + i)),
                                      hn::Set(words, is_signed_ ? -1 : 0xFFFF));
            const auto sum = hn::ConvertTo(floats, wide);
            hn::StoreU(flushed_ ? hn::Add(sum, hn::LoadU(floats, out + i)) : sum, floats, out + i);
        }
    }

    const VectorBatch& batch_;
    const std::int16_t* negatives_;
    std::size_t largest_sum_;
    bool is_signed_;
    Line* sums_;
    std::array<int, batch_vectors> bounds_{};
    bool empty_ = true;
    bool flushed_ = false;
};

HWY_INLINE Line magnitudes_of(const Line* rows) {
    Line magnitudes;
    for (std::size_t lane = 0; lane < batch_vectors; lane += lanes) {
        auto sum = hn::Zero(Shorts());
        for (std::size_t row = 0; row < rows_per_pass; ++row) {
            sum = hn::Add(sum, hn::Abs(hn::Load(Shorts(), rows[row].values + lane)));
        }
        hn::Store(sum, Shorts(), magnitudes.values + lane);
    }
    return magnitudes;
}

HWY_INLINE bool any_negative(const Line* rows, std::size_t count) {
    auto least = hn::Zero(Shorts());
    for (std::size_t row = 0; row < count; ++row) {
        for (std::size_t lane = 0; lane < batch_vectors; lane += lanes) {
            least = hn::Min(least, hn::Load(Shorts(), rows[row].values + lane));
        }
    }
    return !hn::AllTrue(Shorts(), hn::Eq(least, hn::Zero(Shorts())));
}

}  // namespace

void pack_subset_indices(const StripOfMatrix& strip, const std::int8_t* weights,
                         std::int16_t* packed) {
    const hn::Rebind<std::int8_t, Shorts> bytes;
    for (std::size_t table = 0; table < round_up(strip.rows, rows_per_pass) / rows_per_table;
         ++table) {
        const std::size_t first = table * rows_per_table;
        const std::size_t place = table % tables_per_pass;
        std::int16_t* offsets =
            packed +
            ((table / tables_per_pass * strip.strips + strip.index) * tables_per_pass + place) *
                patch_width;
        for (std::size_t column = 0; column < patch_width; column += lanes) {
            auto entry = hn::Zero(bytes);
            for (std::size_t row = std::min(strip.rows, first + rows_per_table); row-- > first;) {
                const std::size_t cell = row * patch_width + column;
                const auto value = strip.values != nullptr ? hn::LoadU(bytes, strip.values + cell)
                                                           : hn::Zero(bytes);
                const auto picked =
                    hn::Sub(value, hn::Min(hn::LoadU(bytes, weights + cell), hn::Zero(bytes)));
                entry = hn::Add(hn::Add(entry, entry), picked);
            }
            const auto line =
                hn::Add(hn::PromoteTo(Shorts(), entry),
                        hn::Set(Shorts(), static_cast<std::int16_t>(place * table_entries)));
            hn::StoreU(hn::Mul(line, hn::Set(Shorts(), sizeof(Line))), Shorts(), offsets + column);
        }
    }
}

void subset_sums(const VectorBatch& batch, const SubsetSumMatrices& matrices) {
    const std::size_t passes = ceil_div(batch.rows, rows_per_pass);
    const std::size_t table_lines = tables_per_pass * table_entries;
    const std::size_t row_lines = passes * rows_per_pass + 8;
    thread_local std::vector<Line> lines;
    lines.resize(std::max(
        lines.size(), table_lines + row_lines + (batch.matrices + 1) * batch.strips * patch_width));
    Line* tables = lines.data();
    Line* rows = tables + table_lines;
    transpose_inputs(batch, rows);
    NarrowSums sums(batch, matrices,
                    matrices.negatives != nullptr || any_negative(rows, batch.rows),
                    rows + row_lines);
    for (std::size_t pass = 0; pass < passes; ++pass, rows += rows_per_pass) {
        const Line magnitudes = magnitudes_of(rows);
        if (std::ranges::any_of(magnitudes.values, std::identity())) {
            fill_tables(rows, tables);
            sums.add_pass(pass, tables, magnitudes);
        }
    }
    sums.flush();
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(pack_subset_indices);
HWY_EXPORT(subset_sums);

void pack_subset_indices(const StripOfMatrix& strip, const std::int8_t* weights,
                         std::int16_t* packed) {
    HWY_DYNAMIC_DISPATCH(pack_subset_indices)(strip, weights, packed);
}

void subset_sums(const VectorBatch& batch, const SubsetSumMatrices& matrices) {
    HWY_DYNAMIC_DISPATCH(subset_sums)(batch, matrices);
}

}  // namespace coinsim
#endif
