#include <algorithm>
#include <numbers>

#include <coinsim/workloads/network/graph/channel_kernel.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/workloads/network/graph/channel_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Calls `body(tag, i)` for whole vectors, and then for the single values that are left.
template <class Body>
HWY_INLINE void for_each_vector(std::size_t count, const Body& body) {
    const hn::ScalableTag<float> floats;
    std::size_t i = 0;
    for (; i + hn::Lanes(floats) <= count; i += hn::Lanes(floats)) {
        body(floats, i);
    }
    for (; i < count; ++i) {
        body(hn::CappedTag<float, 1>(), i);
    }
}

void largest_of_taps(const ScatteredMatrix taps, std::size_t channels, float* result) {
    for (const std::size_t start : taps.row_offsets) {
        for_each_vector(channels, [&](auto tag, std::size_t channel) HWY_ATTR {
            const float* corner = taps.data + start + channel;
            auto largest = hn::LoadU(tag, corner);
            for (const std::size_t offset : taps.column_offsets.subspan(1)) {
                largest = hn::Max(largest, hn::LoadU(tag, corner + offset));
            }
            hn::StoreU(largest, tag, result + channel);
        });
        result += channels;
    }
}

void add_weighted_taps(const ScatteredMatrix taps, std::size_t channels, const float* weights,
                       float* sums) {
    for (const std::size_t start : taps.row_offsets) {
        for_each_vector(channels, [&](auto tag, std::size_t channel) HWY_ATTR {
            const float* corner = taps.data + start + channel;
            const float* weight = weights + channel;
            auto sum = hn::LoadU(tag, sums + channel);
#pragma GCC unroll 3
            for (const std::size_t offset : taps.column_offsets) {
                sum = hn::MulAdd(hn::LoadU(tag, corner + offset), hn::LoadU(tag, weight), sum);
                weight += channels;
            }
            hn::StoreU(sum, tag, sums + channel);
        });
        sums += channels;
    }
}

void rectify(std::span<float> values) {
    for_each_vector(values.size(), [&](auto tag, std::size_t i) HWY_ATTR {
        // In this order, a NaN stays one.
        hn::StoreU(hn::Max(hn::Zero(tag), hn::LoadU(tag, &values[i])), tag, &values[i]);
    });
}

void apply_ramp(const Ramp ramp, std::span<const float> values, float* result) {
    for_each_vector(values.size(), [&](auto tag, std::size_t i) HWY_ATTR {
        const auto x = hn::LoadU(tag, &values[i]);
        const auto line = hn::MulAdd(x, hn::Set(tag, ramp.slope), hn::Set(tag, ramp.offset));
        const auto y =
            hn::Min(hn::Set(tag, ramp.highest), hn::Max(hn::Set(tag, ramp.lowest), line));
        hn::StoreU(ramp.is_gate ? hn::Mul(x, y) : y, tag, result + i);
    });
}

/// e^−x = 2^n e^r, with n whole and |r| ≤ ln 2 / 2, where Taylor's series to r^6 errs by 2e-7. That
/// takes half the steps of Highway's Exp, which also serves results that no sigmoid needs.
void apply_sigmoid(std::span<const float> values, float* result) {
    for_each_vector(values.size(), [from = values.data(), result](auto tag,
                                                                  std::size_t i) HWY_ATTR {
        const hn::RebindToSigned<decltype(tag)> integers;
        const auto x =
            hn::Min(hn::Set(tag, 80), hn::Max(hn::Set(tag, -80), hn::LoadU(tag, from + i)));
        const auto offset = hn::Set(tag, 0x1.8p23F + 127);  // Leaves n + 127 in the low bits.
        const auto shifted = hn::NegMulAdd(x, hn::Set(tag, std::numbers::log2e_v<float>), offset);
        const auto r =
            hn::MulSub(hn::Sub(offset, shifted), hn::Set(tag, std::numbers::ln2_v<float>), x);
        auto series = hn::Set(tag, 1 / 720.0F);
        for (const float term : {1 / 120.0F, 1 / 24.0F, 1 / 6.0F, 0.5F, 1.0F, 1.0F}) {
            series = hn::MulAdd(series, r, hn::Set(tag, term));
        }
        const auto power = hn::BitCast(tag, hn::ShiftLeft<23>(hn::BitCast(integers, shifted)));
        const auto one = hn::Set(tag, 1);
        hn::StoreU(hn::Div(one, hn::MulAdd(series, power, one)), tag, result + i);
    });
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(largest_of_taps);
HWY_EXPORT(add_weighted_taps);
HWY_EXPORT(rectify);
HWY_EXPORT(apply_ramp);
HWY_EXPORT(apply_sigmoid);

void apply_ramp(Ramp ramp, std::span<const float> values, float* result) {
    HWY_DYNAMIC_DISPATCH(apply_ramp)(ramp, values, result);
}

void apply_sigmoid(std::span<const float> values, float* result) {
    HWY_DYNAMIC_DISPATCH(apply_sigmoid)(values, result);
}

void largest_of_taps(const ScatteredMatrix& taps, std::size_t channels, float* result) {
    HWY_DYNAMIC_DISPATCH(largest_of_taps)(taps, channels, result);
}

void add_weighted_taps(const ScatteredMatrix& taps, std::size_t channels, const float* weights,
                       float* sums) {
    HWY_DYNAMIC_DISPATCH(add_weighted_taps)(taps, channels, weights, sums);
}

void repeat_row(std::span<const float> row, std::span<float> rows) {
    std::copy(row.begin(), row.end(), rows.begin());
    for (std::size_t done = row.size(); done < rows.size(); done *= 2) {
        std::copy_n(rows.begin(), std::min(done, rows.size() - done), &rows[done]);
    }
}

void rectify(std::span<float> values) {
    HWY_DYNAMIC_DISPATCH(rectify)(values);
}

}  // namespace coinsim
#endif
