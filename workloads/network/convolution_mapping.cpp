#include <algorithm>

#include <coinsim/workloads/network/convolution_mapping.hpp>

namespace coinsim {
namespace {

/// Keeps one group's share of each row. A list that is not by column stays as it is.
template <class T>
void keep_columns(std::vector<T>& values, std::size_t columns, std::size_t first,
                  std::size_t count) {
    if (values.size() < columns) {
        return;
    }
    std::vector<T> kept;
    for (std::size_t start = first; start < values.size(); start += columns) {
        kept.insert(kept.end(), values.data() + start, values.data() + start + count);
    }
    values = std::move(kept);
}

SampledLayer group_layer(SampledLayer layer, const Window& window, std::size_t group) {
    const std::size_t width = layer.columns / window.groups;
    keep_columns(layer.weights, layer.columns, group * width, width);
    for (std::vector<float>* values : {&layer.probability, &layer.column_scale, &layer.bias}) {
        keep_columns(*values, layer.columns, group * width, width);
    }
    layer.columns = width;
    layer.uses = window.positions();
    layer.window = window;
    layer.window->channels /= window.groups;
    layer.window->groups = 1;
    return layer;
}

/// Wires one group's channels out of the image, at no cost.
DigitalStep::Function picking_group(const Window& window, std::size_t group) {
    return [channels = window.channels, depth = window.channels / window.groups, group](
               auto images, std::size_t /*items*/, std::span<float> output) {
        float* next = output.data();
        for (std::size_t first = group * depth; first < images[0].size(); first += channels) {
            next = std::copy_n(&images[0][first], depth, next);
        }
    };
}

/// Wires the groups' channels back into one image, at no cost.
DigitalStep::Function joining_groups(std::size_t width) {
    return [width](auto groups, std::size_t /*items*/, std::span<float> output) {
        float* next = output.data();
        for (std::size_t first = 0; first < groups[0].size(); first += width) {
            for (const std::span<const float> group : groups) {
                next = std::copy_n(&group[first], width, next);
            }
        }
    };
}

}  // namespace

void append_convolution(NetworkPlan& plan, SampledLayer kernel, const Window& window,
                        std::size_t& spare_value) {
    if (window.groups == 1) {
        plan.steps.emplace_back(group_layer(std::move(kernel), window, 0));
        return;
    }
    DigitalStep join{.output = kernel.output,
                     .width = window.positions() * kernel.columns,
                     .apply = joining_groups(kernel.columns / window.groups)};
    const std::size_t image = kernel.input;
    for (std::size_t group = 0; group < window.groups; ++group) {
        kernel.input = spare_value++;
        plan.steps.emplace_back(DigitalStep{.inputs = {image},
                                            .output = kernel.input,
                                            .width = window.image_size() / window.groups,
                                            .apply = picking_group(window, group)});
        kernel.output = join.inputs.emplace_back(spare_value++);
        plan.steps.emplace_back(group_layer(kernel, window, group));
    }
    plan.steps.emplace_back(std::move(join));
}

}  // namespace coinsim
