#include <algorithm>

#include <coinsim/core/buffer_sharing.hpp>
#include <coinsim/models/crossbar/front_end.hpp>

namespace coinsim {

FrontEnd::FrontEnd(const NetworkPlan& plan) {
    struct Value {
        std::size_t width;
        std::size_t step;
    };
    // The network's input stands as step 0.
    std::map<std::size_t, Value> values{{0, {plan.input_width, 0}}};
    std::vector<std::size_t> last_read(1);
    const auto is_own = [&](std::size_t value) { return values.contains(value); };
    const auto keep = [&](std::size_t value) {
        if (is_own(value)) {
            kept_widths[value] = values[value].width;
            last_read[values[value].step] = SIZE_MAX;
        }
    };
    for (const auto& step : plan.steps) {
        const auto* digital = std::get_if<DigitalStep>(&step);
        if (digital == nullptr) {
            keep(std::get<SampledLayer>(step).input);
        } else if (std::ranges::all_of(digital->inputs, is_own)) {
            const std::size_t now = last_read.size();
            for (const std::size_t input : digital->inputs) {
                std::size_t& last = last_read[values[input].step];
                last = std::max(last, now);
            }
            values[digital->output] = {digital->width, now};
            last_read.push_back(now);
        } else {
            std::ranges::for_each(digital->inputs, keep);
        }
    }
    keep(plan.output());
    const std::vector<std::size_t> buffers = share_buffers(last_read);
    for (const auto& [index, value] : values) {
        buffer_of[index] = buffers[value.step];
    }
}

}  // namespace coinsim
