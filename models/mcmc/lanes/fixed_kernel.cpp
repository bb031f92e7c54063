#include <array>
#include <cstring>

#include <coinsim/models/mcmc/lanes/fixed_kernel.hpp>
#include <coinsim/models/mcmc/lanes/lane.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/models/mcmc/lanes/fixed_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::mcmc::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Sums = hn::CappedTag<std::int32_t, tile_points>;
using Sum = hn::Vec<Sums>;
using Words = hn::Repartition<std::int16_t, Sums>;

HWY_INLINE Sum dot_products(const std::int16_t* column, std::span<const std::int16_t> steps) {
    const Sums tag;
    Sum first = hn::Zero(tag);
    Sum second = hn::Zero(tag);
    for (std::size_t j = 0; j < steps.size(); j += 2, column += 2 * tile_points) {
        std::int32_t pair = 0;
        std::memcpy(&pair, &steps[j], sizeof pair);
        first =
            hn::ReorderWidenMulAccumulate(tag, hn::LoadU(Words(), column),
                                          hn::BitCast(Words(), hn::Set(tag, pair)), first, second);
    }
    return hn::RearrangeToOddPlusEven(first, second);
}

HWY_INLINE Sum lowered(const FixedPass& pass, Sum centre, Sum dot, Sum norm) {
    const Sum change = hn::ShiftLeftSame(hn::Sub(hn::Add(dot, dot), norm), pass.left);
    const Sum slack = hn::Set(Sums(), pass.slack);
    return hn::Add(centre, hn::ShiftRightSame(hn::Sub(change, slack), pass.right));
}

/// Returns the least margin.
std::int32_t fixed_margins(FixedPass pass, std::size_t first, std::span<std::int32_t> margins) {
    const Sums tag;
    Sum least = hn::Zero(tag);
    for (std::size_t i = 0; i < margins.size(); i += hn::Lanes(tag)) {
        const std::size_t n = first + i;
        const Sum dot =
            dot_products(pass.tiles + 2 * tile_index(n, 0, pass.steps.size() / 2), pass.steps);
        const Sum centre = hn::LoadU(tag, pass.centres + n);
        const Sum norm = hn::LoadU(tag, pass.norms + n);
        Sum margin = lowered(pass, centre, dot, norm);
        if (pass.even) {
            margin = hn::Min(margin, lowered(pass, hn::Neg(centre), hn::Neg(dot), norm));
        }
        least = hn::Min(least, margin);
        hn::StoreU(margin, tag, &margins[i]);
    }
    return hn::GetLane(hn::MinOfLanes(tag, least));
}

/// The values' upper and lower bits are summed apart, so that neither sum overflows.
std::int64_t sum_table(const DensityTable& table, std::span<const std::int32_t> margins) {
    const Sums tag;
    const std::int32_t* knots = table.knots().data();
    const int bits = table.fraction_bits();
    const Sum reach = hn::Set(tag, table.reach());
    Sum upper = hn::Zero(tag);
    Sum lower = hn::Zero(tag);
    for (std::size_t i = 0; i < margins.size(); i += hn::Lanes(tag)) {
        const Sum place = hn::Add(hn::Min(hn::LoadU(tag, &margins[i]), reach), reach);
        const Sum index = hn::ShiftRightSame(place, bits);
        const Sum knot = hn::GatherIndex(tag, knots, index);
        const Sum rise = hn::Sub(hn::GatherIndex(tag, knots + 1, index), knot);
        const Sum fraction = hn::And(place, hn::Set(tag, (1 << bits) - 1));
        const Sum value = hn::Add(knot, hn::ShiftRightSame(hn::Mul(rise, fraction), bits));
        upper = hn::Add(upper, hn::ShiftRight<16>(value));
        lower = hn::Add(lower, hn::And(value, hn::Set(tag, 0xFFFF)));
    }
    return std::int64_t{hn::GetLane(hn::SumOfLanes(tag, upper))} * 0x10000 +
           hn::GetLane(hn::SumOfLanes(tag, lower));
}

std::int64_t sum_fixed_bounds(const FixedPass& pass, const DensityTable& table, std::size_t first,
                              std::size_t count, std::vector<std::uint32_t>& left_out) {
    std::array<std::int32_t, run_points> storage;
    const std::span margins(storage.data(), count);
    std::int64_t stand_ins = 0;
    if (fixed_margins(pass, first, margins) < -table.reach()) {
        for (std::size_t i = 0; i < count; ++i) {
            if (margins[i] < -table.reach()) {
                left_out.push_back(first + i);
                margins[i] = -table.reach();
                stand_ins += table.knots().front();
            }
        }
    }
    return sum_table(table, margins) - stand_ins;
}

}  // namespace coinsim::mcmc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim::mcmc {

HWY_EXPORT(sum_fixed_bounds);

std::int64_t sum_fixed_bounds(const FixedPass& pass, const DensityTable& table, std::size_t first,
                              std::size_t count, std::vector<std::uint32_t>& left_out) {
    return HWY_DYNAMIC_DISPATCH(sum_fixed_bounds)(pass, table, first, count, left_out);
}

}  // namespace coinsim::mcmc
#endif
