#include <algorithm>

#include <coinsim/devices/probability_kernel.hpp>
#include <coinsim/devices/region.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/devices/probability_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;

HWY_INLINE hn::Vec<Floats> within(hn::Vec<Floats> x, float lowest, float highest) {
    return hn::Min(hn::Max(x, hn::Set(Floats(), lowest)), hn::Set(Floats(), highest));
}

/// Keeps NaN, so that a model's fault is seen.
HWY_INLINE hn::Vec<Floats> limited_exp(hn::Vec<Floats> y) {
    return hn::IfThenElse(hn::IsNaN(y), y, hn::Exp(Floats(), within(y, -80, 80)));
}

/// p' = p e^y / (p e^y + 1 − p), which needs no logarithm and keeps 0 and 1. A row with the same
/// shifts as the one before reuses its exponentials.
void shift_logits(std::span<float> probability, std::span<const float> shift, float scale) {
    const Floats floats;
    constexpr std::size_t lanes = hn::MaxLanes(floats);
    hn::Vec<Floats> factors[patch_width / lanes];
    std::ranges::fill(factors, hn::Zero(floats));
    for (std::size_t row = 0; row < probability.size(); row += patch_width) {
        for (std::size_t part = 0; part < patch_width / lanes; ++part) {
            const std::size_t i = row + part * lanes;
            const auto y = hn::LoadU(floats, &shift[i]);
            if (row == 0 ||
                !hn::AllTrue(floats, hn::Eq(y, hn::LoadU(floats, &shift[i - patch_width])))) {
                factors[part] = limited_exp(hn::Mul(y, hn::Set(floats, scale)));
            }
            const auto p = hn::LoadU(floats, &probability[i]);
            const auto ones = hn::Mul(p, factors[part]);
            hn::StoreU(hn::Div(ones, hn::Add(ones, hn::Sub(hn::Set(floats, 1), p))), floats,
                       &probability[i]);
        }
    }
}

void take_logits(std::span<float> probability) {
    const Floats floats;
    for (std::size_t i = 0; i < probability.size(); i += hn::Lanes(floats)) {
        const auto p = hn::LoadU(floats, &probability[i]);
        const auto odds = within(hn::Div(p, hn::Sub(hn::Set(floats, 1), p)), 1.8e-35F, 5.5e34F);
        hn::StoreU(hn::Log(floats, odds), floats, &probability[i]);
    }
}

void take_sigmoids(std::span<float> logits) {
    const Floats floats;
    for (std::size_t i = 0; i < logits.size(); i += hn::Lanes(floats)) {
        const auto odds = limited_exp(hn::LoadU(floats, &logits[i]));
        hn::StoreU(hn::Div(odds, hn::Add(odds, hn::Set(floats, 1))), floats, &logits[i]);
    }
}

void take_exponentials(std::span<float> exponents) {
    const Floats floats;
    for (std::size_t i = 0; i < exponents.size(); i += hn::Lanes(floats)) {
        hn::StoreU(limited_exp(hn::LoadU(floats, &exponents[i])), floats, &exponents[i]);
    }
}

void interpolate(std::span<const float> table, float origin, float density, std::span<float> x) {
    const Floats floats;
    const hn::RebindToSigned<Floats> integers;
    const auto last = static_cast<float>(table.size() - 1);
    for (std::size_t i = 0; i < x.size(); i += hn::Lanes(floats)) {
        const auto offset = hn::Sub(hn::LoadU(floats, &x[i]), hn::Set(floats, origin));
        const auto place = within(hn::Mul(offset, hn::Set(floats, density)), 0, last);
        const auto index =
            hn::Max(hn::Zero(integers), hn::ConvertTo(integers, within(place, 0, last - 1)));
        const auto left = hn::GatherIndex(floats, table.data(), index);
        const auto right = hn::GatherIndex(floats, table.data() + 1, index);
        const auto weight = hn::Sub(place, hn::ConvertTo(floats, index));
        const auto value = hn::MulAdd(weight, hn::Sub(right, left), left);
        hn::StoreU(hn::IfThenElse(hn::IsNaN(offset), offset, value), floats, &x[i]);
    }
}

HWY_INLINE hn::Vec<Floats> power(hn::Vec<Floats> base, std::uint64_t exponent) {
    auto result = hn::Set(Floats(), 1);
    for (; exponent > 0; exponent /= 2) {
        result = exponent % 2 == 1 ? hn::Mul(result, base) : result;
        base = hn::IfThenZeroElse(hn::Lt(hn::Abs(base), hn::Set(Floats(), 1e-9F)),
                                  hn::Mul(base, base));  // Subnormal numbers are slow.
    }
    return result;
}

/// Both keep the mean at p. A negative ρ is limited to what p allows. Floats are coarse near 1,
/// so the chance of leaving 0 is worked out from the rounded chance of leaving 1.
void take_transitions(std::span<float> probability, std::span<float> correlation,
                      std::uint64_t steps) {
    const Floats floats;
    const auto one = hn::Set(floats, 1);
    for (std::size_t i = 0; i < probability.size(); i += hn::Lanes(floats)) {
        const auto p = hn::LoadU(floats, &probability[i]);
        const auto q = hn::Sub(one, p);
        const auto lowest = hn::Neg(hn::Div(hn::Min(p, q), hn::Max(p, q)));
        const auto rho = power(hn::Max(hn::LoadU(floats, &correlation[i]), lowest), steps);
        const auto after_one = hn::NegMulAdd(hn::Sub(one, rho), q, one);
        const auto fresh = hn::IfThenElse(hn::Gt(q, hn::Set(floats, 0.01F)),
                                          hn::Div(hn::Sub(one, after_one), q), hn::Sub(one, rho));
        hn::StoreU(within(hn::Mul(fresh, p), 0, 1), floats, &probability[i]);
        hn::StoreU(within(after_one, 0, 1), floats, &correlation[i]);
    }
}

std::size_t find_outside(std::span<const float> values, float lowest, float highest) {
    const Floats floats;
    auto inside = hn::FirstN(floats, hn::Lanes(floats));
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < values.size(); i += hn::Lanes(floats)) {
        const auto value = hn::LoadU(floats, &values[i]);
        inside = hn::And(inside, hn::And(hn::Ge(value, hn::Set(floats, lowest)),
                                         hn::Le(value, hn::Set(floats, highest))));
    }
    if (hn::AllTrue(floats, inside)) {
        return values.size();
    }
    return std::ranges::find_if_not(values, [&](float x) { return x >= lowest && x <= highest; }) -
           values.begin();
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(shift_logits);
HWY_EXPORT(take_logits);
HWY_EXPORT(take_sigmoids);
HWY_EXPORT(take_exponentials);
HWY_EXPORT(interpolate);
HWY_EXPORT(take_transitions);
HWY_EXPORT(find_outside);

void shift_logits(std::span<float> probability, std::span<const float> shift, float scale) {
    HWY_DYNAMIC_DISPATCH(shift_logits)(probability, shift, scale);
}

void take_logits(std::span<float> probability) {
    HWY_DYNAMIC_DISPATCH(take_logits)(probability);
}

void take_sigmoids(std::span<float> logits) {
    HWY_DYNAMIC_DISPATCH(take_sigmoids)(logits);
}

void take_exponentials(std::span<float> exponents) {
    HWY_DYNAMIC_DISPATCH(take_exponentials)(exponents);
}

void interpolate(std::span<const float> table, float origin, float density, std::span<float> x) {
    HWY_DYNAMIC_DISPATCH(interpolate)(table, origin, density, x);
}

void take_transitions(std::span<float> probability, std::span<float> correlation,
                      std::uint64_t steps) {
    HWY_DYNAMIC_DISPATCH(take_transitions)(probability, correlation, steps);
}

std::size_t find_outside(std::span<const float> values, float lowest, float highest) {
    return HWY_DYNAMIC_DISPATCH(find_outside)(values, lowest, highest);
}

}  // namespace coinsim
#endif
