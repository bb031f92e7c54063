#include <algorithm>

#include <coinsim/devices/cmos/shift_register_kernel.hpp>
#include <coinsim/devices/region.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/devices/cmos/shift_register_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Words = hn::CappedTag<std::uint32_t, 8>;
constexpr std::size_t lanes = hn::MaxLanes(Words());

/// As many new bits as the smallest tap depend only on old ones, and so come at once. `Taps` is
/// their number, or 0 for any.
template <std::size_t Taps>
HWY_INLINE void take_steps(std::span<const int> taps, int steps, std::uint32_t* state,
                           std::span<const std::uint32_t> rows, RegisterOutput output) {
    const std::size_t count = Taps == 0 ? taps.size() : Taps;
    int shifts[Taps == 0 ? 32 : Taps];
    std::transform(taps.begin(), taps.begin() + count, shifts,
                   [&](int tap) { return tap - steps; });
    const auto new_bits = hn::Set(Words(), (1U << steps) - 1);
    for (std::size_t line = 0; line < rows.size(); ++line) {
        std::uint32_t* row = state + rows[line] * patch_width;
        for (std::size_t i = 0; i < patch_width; i += lanes) {
            const auto old = hn::LoadU(Words(), row + i);
            auto feedback = hn::Zero(Words());
            for (std::size_t tap = 0; tap < count; ++tap) {
                feedback = hn::Xor(feedback, hn::ShiftRightSame(old, shifts[tap]));
            }
            const auto next = hn::Or(hn::ShiftLeftSame(old, steps), hn::And(feedback, new_bits));
            hn::StoreU(next, Words(), row + i);
            if (output.words != nullptr) {
                std::uint32_t* word = output.words + line * patch_width + i;
                const auto earlier = output.combines ? hn::LoadU(Words(), word) : hn::Zero(Words());
                hn::StoreU(hn::Xor(hn::ShiftLeftSame(next, output.shift), earlier), Words(), word);
            }
        }
    }
}

void step_registers(const ShiftRegister& shape, std::uint32_t* state,
                    std::span<const std::uint32_t> rows, RegisterOutput output) {
    for (int left = shape.steps_per_flip; left > 0;) {
        const int steps = std::min({left, shape.taps.back(), 31});
        left -= steps;
        const RegisterOutput last = left == 0 ? output : RegisterOutput();
        if (shape.taps.size() == 2) {
            take_steps<2>(shape.taps, steps, state, rows, last);
        } else if (shape.taps.size() == 4) {
            take_steps<4>(shape.taps, steps, state, rows, last);
        } else {
            take_steps<0>(shape.taps, steps, state, rows, last);
        }
    }
}

void apply_bit_matrix(const BitMatrix& matrix, std::span<std::uint32_t> words) {
    const hn::RebindToSigned<Words> integers;
    for (std::size_t i = 0; i < words.size(); i += lanes) {
        auto rest = hn::BitCast(integers, hn::LoadU(Words(), &words[i]));
        auto image = hn::Zero(Words());
        for (std::size_t bit = matrix.size(); bit-- > 0; rest = hn::Add(rest, rest)) {
            const auto is_set = hn::BitCast(Words(), hn::BroadcastSignBit(rest));
            image = hn::Xor(image, hn::And(is_set, hn::Set(Words(), matrix[bit])));
        }
        hn::StoreU(image, Words(), &words[i]);
    }
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(step_registers);
HWY_EXPORT(apply_bit_matrix);

void step_registers(const ShiftRegister& shape, std::uint32_t* state,
                    std::span<const std::uint32_t> rows, RegisterOutput output) {
    HWY_DYNAMIC_DISPATCH(step_registers)(shape, state, rows, output);
}

void apply_bit_matrix(const BitMatrix& matrix, std::span<std::uint32_t> words) {
    HWY_DYNAMIC_DISPATCH(apply_bit_matrix)(matrix, words);
}

}  // namespace coinsim
#endif
