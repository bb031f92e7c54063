#include <coinsim/core/error.hpp>
#include <coinsim/workloads/network/data/data_options.hpp>

namespace coinsim {

void DataOptions::declare(Parameters& parameters) {
    constexpr double largest = 1e12;
    constexpr double longest_side = 8192;
    parameters
        .add("input_scale", input_scale,
             "Multiplies each stored value; null is 1/255 for bytes, else 1")
        .at_least(1 / largest)
        .at_most(largest);
    parameters
        .add("input_mean", input_mean,
             "Subtracted after scaling: one value, or one for each channel or feature")
        .at_least(-largest)
        .at_most(largest);
    parameters
        .add("input_std", input_std,
             "Divides the result: one value, or one for each channel or feature")
        .at_least(1 / largest)
        .at_most(largest);
    parameters
        .add("resize", resize, "Scales each image to this shorter side, or to [height, width]")
        .at_least(1)
        .at_most(longest_side);
    parameters.add("crop", crop, "Then keeps a central square of this side, or [height, width]")
        .at_least(1)
        .at_most(longest_side);
    parameters.choice("channel_order", channel_order, {"auto", "first", "last"},
                      "Where the network expects the colour channels, if its shape does not tell");
    parameters.add("class_map", class_map,
                   "A file that says which network output each class of the data is");
    parameters.add("label_column", label_column, "The column of a table that holds the labels");
    parameters.then([this] {
        if (resize.size() > 2 || crop.size() > 2) {
            throw InputError("\"resize\" and \"crop\" take one length, or [height, width]");
        }
    });
}

std::string DataOptions::key() const {
    std::string text =
        fmt::format("{} {} {} {} {} {}", input_scale.value_or(0), static_cast<int>(channel_order),
                    class_map.value_or("").string(), label_column.value_or(""), needs_labels,
                    whole_numbers_are_bytes ? 1 + *whole_numbers_are_bytes : 0);
    const auto append = [&](const auto& values) {
        text += ';';
        for (const auto value : values) {
            text += fmt::format("{},", value);
        }
    };
    append(input_mean);
    append(input_std);
    append(resize);
    append(crop);
    return text;
}

}  // namespace coinsim
