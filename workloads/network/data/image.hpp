// Resizes and crops images as torchvision's Resize and CenterCrop do.
#pragma once

#include <vector>

#include <coinsim/workloads/network/data/data_options.hpp>
#include <coinsim/workloads/network/graph/graph.hpp>

namespace coinsim::data {

struct Image {
    Shape shape;  ///< Height, width, channels.
    std::vector<float> values;
};

/// The shape of an image after the options' resize and crop.
Shape fitted_shape(const Shape& shape, const DataOptions& options);

/// Bilinear, and smoothed when shrinking. A crop past the edge adds black. With `whole`, values
/// are rounded after each direction, as those of a byte image are.
void fit_image(const Image& image, const DataOptions& options, bool whole, float* result);

}  // namespace coinsim::data
