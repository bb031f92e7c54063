// The ARS-5 generator on SIMD vectors. Highway includes this header once per instruction set.
#if defined(COINSIM_CORE_ARS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COINSIM_CORE_ARS_INL
#undef COINSIM_CORE_ARS_INL
#else
#define COINSIM_CORE_ARS_INL
#endif

#include <cstdint>

#include <hwy/highway.h>

#include <coinsim/core/random_stream.hpp>

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Whether one instruction does an AES round on a whole AVX2 vector. Highway 1.0 uses two.
inline bool has_wide_aes() {
#if HWY_TARGET == HWY_AVX2 && !defined(__clang__)
    return __builtin_cpu_supports("vaes") != 0;
#else
    return false;
#endif
}

/// Turns each 128-bit block of a vector, a counter, into 128 random bits.
template <bool WideAes = false, class Bytes = hn::CappedTag<std::uint8_t, 32>>
class Ars {
public:
    using Vector = hn::Vec<Bytes>;
    static constexpr int rounds = 5;

    HWY_INLINE explicit Ars(const RandomStream::Key& key) {
        for (std::uint64_t round = 0; round <= rounds; ++round) {
            HWY_ALIGN const std::uint64_t round_key[2] = {key[0] + round * 0x9E3779B97F4A7C15,
                                                          key[1] + round * 0xBB67AE8584CAA73B};
            const hn::Repartition<std::uint64_t, Bytes> halves;
            keys_[round] = hn::BitCast(Bytes(), hn::LoadDup128(halves, round_key));
        }
    }

    /// The same generator, for counters whose upper half is left at zero and stands for `step`.
    HWY_INLINE Ars at_step(std::uint64_t step) const {
        const hn::Repartition<std::uint64_t, Bytes> halves;
        const auto upper = hn::OddEven(hn::Set(halves, step), hn::Zero(halves));
        Ars shifted = *this;
        shifted.keys_[0] = hn::Xor(keys_[0], hn::BitCast(Bytes(), upper));
        return shifted;
    }

    HWY_INLINE Vector operator()(Vector counters) const {
        Vector state = hn::Xor(counters, keys_[0]);
#if HWY_TARGET == HWY_AVX2
        if constexpr (WideAes) {
            for (int round = 1; round < rounds; ++round) {
                asm("vaesenc %2, %1, %0" : "=x"(state.raw) : "x"(state.raw), "x"(keys_[round].raw));
            }
            asm("vaesenclast %2, %1, %0"
                : "=x"(state.raw)
                : "x"(state.raw), "x"(keys_[rounds].raw));
            return state;
        }
#endif
        for (int round = 1; round < rounds; ++round) {
            state = hn::AESRound(state, keys_[round]);
        }
        return hn::AESLastRound(state, keys_[rounds]);
    }

private:
    Vector keys_[rounds + 1];
};

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
