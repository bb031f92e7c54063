#include <algorithm>
#include <limits>

#include <coinsim/core/integers.hpp>
#include <coinsim/models/crossbar/arithmetic/activation_kernel.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/models/crossbar/arithmetic/activation_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Words = hn::RebindToSigned<Floats>;
constexpr std::size_t lanes = hn::MaxLanes(Floats());

/// The nearest integer within ±limit. Each lane of `clipped` counts those that lay beyond.
HWY_INLINE hn::Vec<Words> round_within(hn::Vec<Floats> values, float limit,
                                       hn::Vec<Words>& clipped) {
    const auto bound = hn::Set(Floats(), limit);
    const auto beyond = hn::Gt(hn::Abs(values), hn::Set(Floats(), limit + 0.5F));
    clipped = hn::Sub(clipped, hn::BitCast(Words(), hn::VecFromMask(Floats(), beyond)));
    // Adding 1.5 × 2^23 leaves the rounded integer in the low bits.
    const auto shift = hn::Set(Floats(), 0x1.8p23F);
    const auto bounded = hn::Min(hn::Max(values, hn::Neg(bound)), bound);
    return hn::Sub(hn::BitCast(Words(), hn::Add(bounded, shift)), hn::BitCast(Words(), shift));
}

HWY_INLINE void store_digits(const Quantiser& quantiser, hn::Vec<Words> code, std::int16_t* codes) {
    const hn::Rebind<std::int16_t, Words> shorts;
    if (quantiser.digits == 1) {
        hn::StoreU(hn::DemoteTo(shorts, code), shorts, codes);
        return;
    }
    const auto negative = hn::Lt(code, hn::Zero(Words()));
    auto rest = hn::Abs(code);
    for (std::size_t i = 0; i < quantiser.digits; ++i, codes += quantiser.digit_stride) {
        const auto digit = hn::And(rest, hn::Set(Words(), (1 << quantiser.digit_bits) - 1));
        hn::StoreU(hn::DemoteTo(shorts, hn::IfThenElse(negative, hn::Neg(digit), digit)), shorts,
                   codes);
        rest = hn::ShiftRightSame(rest, quantiser.digit_bits);
    }
}

}  // namespace

std::uint32_t quantise(const Quantiser& shared, const float* values, std::int16_t* codes) {
    const Quantiser quantiser = shared;  // A copy cannot alias the stores.
    const auto limit = static_cast<float>(quantiser.levels);
    auto clipped = hn::Zero(Words());
    std::size_t row = 0;
    for (; row + lanes <= quantiser.rows; row += lanes) {
        const auto scaled =
            hn::Mul(hn::LoadU(Floats(), values + row), hn::LoadU(Floats(), quantiser.gain + row));
        store_digits(quantiser, round_within(scaled, limit, clipped), codes + row);
    }
    for (; row < round_up(quantiser.rows, 16); row += lanes) {
        HWY_ALIGN float last[lanes] = {};
        for (std::size_t i = row; i < quantiser.rows; ++i) {
            last[i - row] = values[i] * quantiser.gain[i];
        }
        store_digits(quantiser, round_within(hn::Load(Floats(), last), limit, clipped),
                     codes + row);
    }
    return hn::GetLane(hn::SumOfLanes(Words(), clipped));
}

void activate(const Neurons& shared, const float* sums, std::size_t vectors, float* output) {
    const Neurons neurons = shared;
    const auto floor = hn::Set(Floats(), neurons.relu ? 0 : std::numeric_limits<float>::lowest());
    const float* end = output + vectors * neurons.columns;
    for (; output < end; sums += neurons.stride, output += neurons.columns) {
        for (std::size_t column = 0; column < neurons.columns; column += lanes) {
            const auto scaled = hn::Mul(hn::LoadU(Floats(), sums + column),
                                        hn::LoadU(Floats(), neurons.gain + column));
            const auto value =
                hn::Max(hn::Add(scaled, hn::LoadU(Floats(), neurons.bias + column)), floor);
            // What spills past a vector's last column is overwritten by the next vector.
            if (static_cast<std::size_t>(end - output) >= column + lanes) {
                hn::StoreU(value, Floats(), output + column);
            } else {
                HWY_ALIGN float last[lanes];
                hn::Store(value, Floats(), last);
                std::copy_n(last, std::min(lanes, neurons.columns - column), output + column);
            }
        }
    }
}

std::uint32_t convert(float* values, std::size_t count, float step, float levels) {
    std::fill(values + count, values + round_up(count, 16), 0.0F);
    auto clipped = hn::Zero(Words());
    for (std::size_t i = 0; i < count; i += lanes) {
        const auto scaled = hn::Mul(hn::LoadU(Floats(), values + i), hn::Set(Floats(), 1 / step));
        const auto code = hn::ConvertTo(Floats(), round_within(scaled, levels, clipped));
        hn::StoreU(hn::Mul(code, hn::Set(Floats(), step)), Floats(), values + i);
    }
    return hn::GetLane(hn::SumOfLanes(Words(), clipped));
}

void add_scaled(const float* values, float scale, float* total, std::size_t count) {
    for (std::size_t i = 0; i < count; i += lanes) {
        const auto scaled = hn::Mul(hn::LoadU(Floats(), values + i), hn::Set(Floats(), scale));
        hn::StoreU(hn::Add(hn::LoadU(Floats(), total + i), scaled), Floats(), total + i);
    }
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(quantise);
HWY_EXPORT(activate);
HWY_EXPORT(convert);
HWY_EXPORT(add_scaled);

std::uint32_t quantise(const Quantiser& quantiser, const float* values, std::int16_t* codes) {
    return HWY_DYNAMIC_DISPATCH(quantise)(quantiser, values, codes);
}

void activate(const Neurons& neurons, const float* sums, std::size_t vectors, float* output) {
    HWY_DYNAMIC_DISPATCH(activate)(neurons, sums, vectors, output);
}

std::uint32_t convert(float* values, std::size_t count, float step, float levels) {
    return HWY_DYNAMIC_DISPATCH(convert)(values, count, step, levels);
}

void add_scaled(const float* values, float scale, float* total, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(add_scaled)(values, scale, total, count);
}

}  // namespace coinsim
#endif
