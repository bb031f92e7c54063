#include <coinsim/core/scratch.hpp>
#include <coinsim/devices/flipper.hpp>
#include <coinsim/devices/flipping/word_kernel.hpp>

namespace coinsim {

void WordFlipper::flip(const FlipRequest& request, std::span<const Toss> tosses) {
    thread_local Scratch<std::uint32_t> scratch;
    const std::size_t cells = request.rows.size() * patch_width;
    std::uint32_t* words = scratch.reserve(cells);
    for (std::size_t flip = 0; flip < request.flips; ++flip) {
        draw(request.rows, request.first_flip + flip, words);
        for (const Toss& toss : tosses) {
            compare_words(words, toss.probability, toss.coins + flip * cells);
        }
    }
}

}  // namespace coinsim
