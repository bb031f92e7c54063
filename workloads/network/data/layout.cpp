#include <coinsim/core/error.hpp>
#include <coinsim/core/matrix_product.hpp>
#include <coinsim/workloads/network/data/image.hpp>
#include <coinsim/workloads/network/data/layout.hpp>

namespace coinsim::data {
namespace {

Shape long_axes(Shape shape) {
    std::erase(shape, 1);
    return shape;
}

Source with_channels(Source source, ChannelOrder wanted) {
    if (source.shape.size() != 3 || wanted == ChannelOrder::automatic ||
        source.channel_order == ChannelOrder::automatic || source.channel_order == wanted) {
        return source;
    }
    const Shape was = source.shape;
    const bool to_last = wanted == ChannelOrder::last;
    source.shape = to_last ? Shape{was[1], was[2], was[0]} : Shape{was[2], was[0], was[1]};
    source.channel_order = wanted;
    source.read = [read = std::move(source.read), rows = to_last ? was[0] : was[0] * was[1],
                   size = element_count(was)](std::size_t index, float* values) {
        std::vector<float> stored(size);
        read(index, stored.data());
        copy_matrix(MatrixView(stored, rows, size / rows).transposed(), values, rows);
    };
    return source;
}

Source resized(Source source, const DataOptions& options, const std::string& name) {
    if (source.shape.size() == 2) {
        source.shape.push_back(1);
        source.channel_order = ChannelOrder::last;
    }
    if (source.channel_order == ChannelOrder::automatic) {
        throw InputError("{}: inputs of shape {} are not images; remove \"resize\" and \"crop\"",
                         name, shape_text(source.shape));
    }
    source = with_channels(std::move(source), ChannelOrder::last);
    source.read = [read = std::move(source.read), shape = source.shape, options,
                   whole = source.holds_bytes](std::size_t index, float* values) {
        Image image{shape, std::vector<float>(element_count(shape))};
        read(index, image.values.data());
        fit_image(image, options, whole, values);
    };
    source.shape = fitted_shape(source.shape, options);
    source.step = source.holds_bytes ? source.step : std::nullopt;
    source.is_slow = true;
    return source;
}

}  // namespace

ChannelOrder channel_order_of(const Shape& shape, ChannelOrder stated) {
    if (stated != ChannelOrder::automatic || shape.size() != 3) {
        return stated;
    }
    if (shape[0] < shape[2] && shape[0] <= shape[1]) {
        return ChannelOrder::first;
    }
    return shape[2] < shape[0] && shape[2] <= shape[1] ? ChannelOrder::last
                                                       : ChannelOrder::automatic;
}

std::size_t channel_count(const Shape& shape, ChannelOrder stated) {
    if (shape.size() != 3) {
        return shape.size() == 2 ? 1 : 0;
    }
    return channel_order_of(shape, stated) == ChannelOrder::last ? shape[2] : shape[0];
}

Source resized_as_asked(Source source, const DataOptions& options, const std::string& name) {
    const ChannelOrder stored = channel_order_of(source.shape, source.channel_order);
    source.channel_order = stored;
    if (source.is_fitted || !options.reshapes()) {
        return source;
    }
    return with_channels(resized(std::move(source), options, name), stored);
}

Source fit_to_network(Source source, const Shape& input_shape, const DataOptions& options,
                      const std::string& name) {
    const ChannelOrder wanted = channel_order_of(input_shape, options.channel_order);
    const bool is_colour_format = source.channel_order != ChannelOrder::automatic &&
                                  channel_count(source.shape, source.channel_order) > 1;
    if (source.shape == input_shape && source.channel_order == ChannelOrder::automatic) {
        source.channel_order = wanted;
    }
    source = resized_as_asked(std::move(source), options, name);
    const Shape given = source.shape;
    source = with_channels(std::move(source), wanted);
    const Shape have = long_axes(source.shape);
    const Shape want = long_axes(input_shape);
    if (element_count(have) != element_count(want) ||
        (have != want && have.size() > 1 && want.size() > 1)) {
        throw InputError("{}: its inputs have the shape {}, and the network takes {}{}", name,
                         shape_text(given), shape_text(input_shape),
                         have.size() > 1 || options.reshapes()
                             ? "; choose other data, or set \"resize\" and \"crop\""
                             : "");
    }
    if (is_colour_format && wanted == ChannelOrder::automatic) {
        throw InputError(
            "{}: the network's input, {}, does not show where the colours go; set "
            "\"channel_order\" to \"first\" or \"last\"",
            name, shape_text(input_shape));
    }
    if (want.size() > 1) {
        source.shape = input_shape;
        source.channel_order = wanted;
    }
    return source;
}

}  // namespace coinsim::data
