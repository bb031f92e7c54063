// Rounds vectors of doubles to a FloatFormat. It is included once for each instruction set.
#if defined(COINSIM_FLOAT_ROUNDING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COINSIM_FLOAT_ROUNDING_INL
#undef COINSIM_FLOAT_ROUNDING_INL
#else
#define COINSIM_FLOAT_ROUNDING_INL
#endif

#include <hwy/highway.h>

#include <coinsim/models/mcmc/lanes/float_format.hpp>

HWY_BEFORE_NAMESPACE();
namespace coinsim::mcmc::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Reals = hn::CappedTag<double, 8>;
using Real = hn::Vec<Reals>;
using Patterns = hn::RebindToUnsigned<Reals>;
using Pattern = hn::Vec<Patterns>;

/// Up to this width, a sum or product that is first rounded to double still rounds correctly.
inline constexpr int widest_safe_mantissa = 24;

class Rounder {
public:
    explicit Rounder(FloatFormat format)
        : dropped_bits_(format.dropped_bits()), mask_(hn::Set(Patterns(), format.dropped_mask())) {}

    HWY_INLINE Real nearest(Real value) const {
        const Pattern odd =
            hn::And(hn::ShiftRightSame(pattern(value), dropped_bits_), hn::Set(Patterns(), 1));
        const Real rounded = cut(hn::Add(pattern(value), hn::Add(hn::ShiftRight<1>(mask_), odd)));
        const Real smallest = hn::Set(Reals(), FloatFormat::smallest_normal);
        return hn::IfThenZeroElse(hn::Lt(hn::Abs(rounded), smallest), rounded);
    }

    /// Away from zero.
    HWY_INLINE Real away(Real value) const { return cut(hn::Add(pattern(value), mask_)); }
    HWY_INLINE Real down(Real value) const { return hn::Min(away(value), cut(pattern(value))); }

    /// A wide format needs the double's own rounding error, here by Knuth's two-sum.
    template <bool wide>
    HWY_INLINE Real sum(Real a, Real b) const {
        const Real total = hn::Add(a, b);
        if constexpr (wide) {
            const Real b_part = hn::Sub(total, a);
            return nearest(total, hn::Add(hn::Sub(a, hn::Sub(total, b_part)), hn::Sub(b, b_part)));
        }
        return nearest(total);
    }

    /// The same by Dekker's product, whose halves multiply exactly.
    template <bool wide>
    HWY_INLINE Real product(Real a, Real b) const {
        const Real total = hn::Mul(a, b);
        if constexpr (wide) {
            const Rounder halves(FloatFormat{25});
            const Real a_high = halves.nearest(a);
            const Real b_high = halves.nearest(b);
            const Real a_low = hn::Sub(a, a_high);
            const Real b_low = hn::Sub(b, b_high);
            Real error = hn::MulSub(a_high, b_high, total);
            error = hn::MulAdd(a_low, b_high, hn::MulAdd(a_high, b_low, error));
            return nearest(total, hn::MulAdd(a_low, b_low, error));
        }
        return nearest(total);
    }

private:
    static HWY_INLINE Pattern pattern(Real value) { return hn::BitCast(Patterns(), value); }
    HWY_INLINE Real cut(Pattern bits) const {
        return hn::BitCast(Reals(), hn::AndNot(mask_, bits));
    }

    /// Rounds value + error. The error matters only where the value is a tie.
    HWY_INLINE Real nearest(Real value, Real error) const {
        const Pattern half = hn::Xor(mask_, hn::ShiftRight<1>(mask_));
        const auto tie = hn::RebindMask(Reals(), hn::Eq(hn::And(pattern(value), mask_), half));
        const auto outwards = hn::Gt(hn::Mul(value, error), hn::Zero(Reals()));
        const Real broken = hn::IfThenElse(outwards, away(value), cut(pattern(value)));
        return nearest(
            hn::IfThenElse(hn::And(tie, hn::Ne(error, hn::Zero(Reals()))), broken, value));
    }

    int dropped_bits_;
    Pattern mask_;
};

}  // namespace coinsim::mcmc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
