#include <algorithm>

#include <coinsim/devices/flipper.hpp>
#include <coinsim/devices/flipping/word_kernel.hpp>

namespace coinsim {

/// A band of rows goes through several flips while its data are in the first-level cache.
void WordFlipper::flip(const FlipRequest& request, std::span<const Toss> tosses) {
    alignas(64) std::uint32_t words[band_rows * patch_width];
    const std::size_t cells = request.rows.size() * patch_width;
    for (std::size_t first = 0; first < request.flips; first += band_flips) {
        for (std::size_t line = 0; line < request.rows.size(); line += band_rows) {
            const auto rows =
                request.rows.subspan(line, std::min(band_rows, request.rows.size() - line));
            for (std::size_t flip = first; flip < std::min(first + band_flips, request.flips);
                 ++flip) {
                draw(rows, request.first_flip + flip, words);
                for (const Toss& toss : tosses) {
                    compare_words(
                        words,
                        toss.probability.subspan(line * patch_width, rows.size() * patch_width),
                        toss.coins + flip * cells + line * patch_width);
                }
            }
        }
    }
}

}  // namespace coinsim
