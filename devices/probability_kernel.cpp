#include <coinsim/devices/probability_kernel.hpp>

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

/// p' = p e^y / (p e^y + 1 − p), which needs no logarithm and keeps 0 and 1.
void shift_logits(std::span<float> probability, std::span<const float> shift, float scale) {
    const Floats floats;
    const auto limit = hn::Set(floats, 80);
    for (std::size_t i = 0; i < probability.size(); i += hn::Lanes(floats)) {
        const auto p = hn::LoadU(floats, &probability[i]);
        const auto y = hn::Mul(hn::LoadU(floats, &shift[i]), hn::Set(floats, scale));
        const auto ones = hn::Mul(p, hn::Exp(floats, hn::Min(limit, hn::Max(hn::Neg(limit), y))));
        const auto shifted = hn::Div(ones, hn::Add(ones, hn::Sub(hn::Set(floats, 1), p)));
        hn::StoreU(hn::IfThenElse(hn::IsNaN(y), y, shifted), floats, &probability[i]);
    }
}

std::size_t find_outside(std::span<const float> values, float lowest, float highest) {
    const Floats floats;
    for (std::size_t i = 0; i < values.size(); i += hn::Lanes(floats)) {
        const auto value = hn::LoadU(floats, &values[i]);
        const auto inside = hn::And(hn::Ge(value, hn::Set(floats, lowest)),
                                    hn::Le(value, hn::Set(floats, highest)));
        if (!hn::AllTrue(floats, inside)) {
            return i + hn::FindFirstTrue(floats, hn::Not(inside));
        }
    }
    return values.size();
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(shift_logits);
HWY_EXPORT(find_outside);

void shift_logits(std::span<float> probability, std::span<const float> shift, float scale) {
    HWY_DYNAMIC_DISPATCH(shift_logits)(probability, shift, scale);
}

std::size_t find_outside(std::span<const float> values, float lowest, float highest) {
    return HWY_DYNAMIC_DISPATCH(find_outside)(values, lowest, highest);
}

}  // namespace coinsim
#endif
