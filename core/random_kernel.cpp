// Fills arrays with random words, uniforms and Gaussians.
#include <algorithm>
#include <numbers>

#include <coinsim/core/random_stream.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/core/random_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
#include <coinsim/core/ars-inl.hpp>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {

using Words = hn::CappedTag<std::uint32_t, 8>;
using Floats = hn::RebindToFloat<Words>;

/// Stores `convert(words)` for successive counters: the block's index, then the step.
template <class T, class Convert>
HWY_INLINE void generate(const RandomStream::Key& key, std::uint64_t step, std::uint64_t first,
                         std::span<T> out, Convert convert) {
    const hn::Repartition<std::uint8_t, Words> bytes;
    const hn::Repartition<std::uint64_t, Words> halves;
    const hn::Rebind<T, Words> results;
    const std::size_t lanes = hn::Lanes(Words());
    const Ars<> ars(key);
    HWY_ALIGN const std::uint64_t start[4] = {first / 4, step, first / 4 + 1, step};
    HWY_ALIGN const std::uint64_t stride[2] = {lanes / 4, 0};
    auto counters = hn::Load(halves, start);
    for (std::size_t i = 0; i < out.size(); i += lanes) {
        const auto values = convert(hn::BitCast(Words(), ars(hn::BitCast(bytes, counters))));
        counters = hn::Add(counters, hn::LoadDup128(halves, stride));
        if (i + lanes <= out.size()) {
            hn::StoreU(values, results, &out[i]);
        } else {
            HWY_ALIGN T last[8];
            hn::Store(values, results, last);
            std::copy_n(last, out.size() - i, &out[i]);
        }
    }
}

/// The leading `Bits` bits of each word, as the midpoint of their interval in (0, 1).
template <int Bits>
HWY_INLINE hn::Vec<Floats> to_unit_interval(hn::Vec<Words> words) {
    const auto leading = hn::BitCast(hn::RebindToSigned<Words>(), hn::ShiftRight<32 - Bits>(words));
    return hn::Mul(hn::Add(hn::ConvertTo(Floats(), leading), hn::Set(Floats(), 0.5F)),
                   hn::Set(Floats(), 1.0F / static_cast<float>(1U << Bits)));
}

struct KeepWords {
    HWY_INLINE hn::Vec<Words> operator()(hn::Vec<Words> words) const { return words; }
};

struct ToUniforms {
    HWY_INLINE hn::Vec<Floats> operator()(hn::Vec<Words> words) const {
        return to_unit_interval<23>(words);
    }
};

/// Box-Muller on each pair of words: the even one gives the radius, and the odd one the angle.
struct ToGaussians {
    HWY_INLINE hn::Vec<Floats> operator()(hn::Vec<Words> words) const {
        const Floats floats;
        constexpr float pi = std::numbers::pi_v<float>;
        const auto unit = to_unit_interval<31>(words);
        const auto squared = hn::Mul(hn::Set(floats, -2), hn::Log(floats, hn::DupEven(unit)));
        const auto phase = hn::OddEven(hn::Set(floats, -pi / 2), hn::Set(floats, -pi));
        const auto angle = hn::MulAdd(hn::DupOdd(unit), hn::Set(floats, 2 * pi), phase);
        return hn::Mul(hn::Sqrt(hn::Abs(squared)), hn::Sin(floats, angle));
    }
};

void fill_words(const RandomStream::Key& key, std::uint64_t step, std::uint64_t first,
                std::span<std::uint32_t> out) {
    generate(key, step, first, out, KeepWords());
}

void fill_uniforms(const RandomStream::Key& key, std::uint64_t step, std::uint64_t first,
                   std::span<float> out) {
    generate(key, step, first, out, ToUniforms());
}

void fill_gaussians(const RandomStream::Key& key, std::uint64_t step, std::uint64_t first,
                    std::span<float> out) {
    generate(key, step, first, out, ToGaussians());
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(fill_words);
HWY_EXPORT(fill_uniforms);
HWY_EXPORT(fill_gaussians);

void RandomStream::words(std::uint64_t step, std::uint64_t first,
                         std::span<std::uint32_t> out) const {
    HWY_DYNAMIC_DISPATCH(fill_words)(key_, step, first, out);
}

void RandomStream::uniforms(std::uint64_t step, std::uint64_t first, std::span<float> out) const {
    HWY_DYNAMIC_DISPATCH(fill_uniforms)(key_, step, first, out);
}

void RandomStream::gaussians(std::uint64_t step, std::uint64_t first, std::span<float> out) const {
    HWY_DYNAMIC_DISPATCH(fill_gaussians)(key_, step, first, out);
}

}  // namespace coinsim
#endif
