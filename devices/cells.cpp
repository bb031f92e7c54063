#include <vector>

#include <coinsim/devices/cells.hpp>
#include <coinsim/devices/probability_kernel.hpp>

namespace coinsim {

std::span<const float> Cells::gaussians(std::uint64_t draw) const {
    thread_local std::vector<float> values;
    values.resize(size());
    stream.child(2 * draw).gaussians(update, region.first_group() * patch_width, values);
    return values;
}

std::span<const float> Cells::uniforms(std::uint64_t draw) const {
    thread_local std::vector<float> values;
    values.resize(size());
    stream.child(2 * draw + 1).uniforms(update, region.first_group() * patch_width, values);
    return values;
}

void Cells::add_to_logit(std::span<const float> shift, float scale) const {
    shift_logits(probability, shift, scale);
}

}  // namespace coinsim
