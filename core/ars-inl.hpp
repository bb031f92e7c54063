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

    HWY_INLINE Vector operator()(Vector counters) const {
        Vector states[1] = {first_round(counters)};
        later_rounds(states);
        return states[0];
    }

    /// Each byte passes the S-box alone and the rest is linear. So where a and b have no byte in
    /// common, first_round(a | b) = first_round(a) ^ first_round(b) ^ first_round(0).
    HWY_INLINE Vector first_round(Vector counters) const {
        return mix(hn::Xor(counters, keys_[0]), keys_[1], false);
    }

    /// Several vectors at once, round by round, so that their latencies overlap.
    template <std::size_t Count>
    HWY_INLINE void later_rounds(Vector (&states)[Count]) const {
        HWY_UNROLL(4)
        for (int round = 2; round <= rounds; ++round) {
            HWY_UNROLL(8)
            for (std::size_t i = 0; i < Count; ++i) {
                states[i] = mix(states[i], keys_[round], round == rounds);
            }
        }
    }

private:
    static HWY_INLINE Vector mix(Vector state, Vector key, bool last) {
#if HWY_TARGET == HWY_AVX2
        if constexpr (WideAes) {
            if (last) {
                asm("vaesenclast %2, %1, %0" : "=x"(state.raw) : "x"(state.raw), "x"(key.raw));
            } else {
                asm("vaesenc %2, %1, %0" : "=x"(state.raw) : "x"(state.raw), "x"(key.raw));
            }
            return state;
        }
#endif
        return last ? hn::AESLastRound(state, key) : hn::AESRound(state, key);
    }

    Vector keys_[rounds + 1];
};

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
