// Lists the values that are not zero, with no branch. Highway includes this once per instruction
// set.
#if defined(COINSIM_CORE_NONZERO_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef COINSIM_CORE_NONZERO_INL
#undef COINSIM_CORE_NONZERO_INL
#else
#define COINSIM_CORE_NONZERO_INL
#endif

#include <array>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// For each byte, the places of its clear bits.
alignas(64) inline constexpr auto places_of_clear_bits = [] {
    std::array<std::array<std::uint32_t, 8>, 256> table{};
    for (std::size_t bits = 0; bits < table.size(); ++bits) {
        for (std::uint32_t place = 0, count = 0; place < 8; ++place) {
            if ((bits >> place & 1) == 0) {
                table[bits][count++] = place;
            }
        }
    }
    return table;
}();

/// Returns how many there are. `places` needs room for `count`.
template <class T>
HWY_INLINE std::size_t places_of_nonzero(const T* values, std::size_t count,
                                         std::uint32_t* places) {
    const hn::CappedTag<T, 8> tag;
    const hn::CappedTag<std::uint32_t, hn::MaxLanes(tag)> indices;
    constexpr std::uint32_t step = hn::MaxLanes(tag);
    std::size_t found = 0;
    std::uint32_t place = 0;
    for (; place + step <= count; place += step) {
        std::uint8_t zeros[8];
        hn::StoreMaskBits(tag, hn::Eq(hn::LoadU(tag, values + place), hn::Zero(tag)), zeros);
        for (std::size_t i = 0; i < step; i += hn::Lanes(indices)) {
            const auto offsets = hn::Load(indices, &places_of_clear_bits[zeros[0]][i]);
            hn::StoreU(hn::Add(offsets, hn::Set(indices, place)), indices, places + found + i);
        }
        found += step - hwy::PopCount(zeros[0]);
    }
    for (; place < count; ++place) {
        places[found] = place;
        found += values[place] != 0 ? 1 : 0;
    }
    return found;
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
