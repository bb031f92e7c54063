#include <algorithm>
#include <cmath>

#include <coinsim/workloads/network/data/image.hpp>

namespace coinsim::data {
namespace {

Shape resized_shape(Shape shape, const DataOptions& options) {
    const std::size_t shorter = std::min(shape[0], shape[1]);
    for (std::size_t axis = 0; axis < 2 && !options.resize.empty(); ++axis) {
        shape[axis] = options.resize.size() == 2 ? options.resize[axis]
                                                 : shape[axis] * options.resize[0] / shorter;
    }
    return shape;
}

/// The stored pixels that make one new pixel.
struct Blend {
    std::size_t first = 0;
    std::vector<float> weights;
};

/// A triangle filter for each of the `kept` central pixels of an axis.
std::vector<Blend> axis_blends(double stored, double resized, std::size_t kept) {
    const double scale = stored / resized;
    const double reach = std::max(scale, 1.0);
    const double margin = (resized - static_cast<double>(kept)) / 2;
    double pixel = margin < 0 ? std::ceil(margin) : std::nearbyint(margin);
    std::vector<Blend> blends(kept);
    for (Blend& blend : blends) {
        const double centre = (pixel++ + 0.5) * scale;
        if (centre < 0 || centre > stored) {
            continue;
        }
        blend.first = static_cast<std::size_t>(std::max(centre - reach + 0.5, 0.0));
        const auto end = static_cast<std::size_t>(std::min(centre + reach + 0.5, stored));
        double total = 0;
        for (std::size_t i = blend.first; i < end; ++i) {
            total += blend.weights.emplace_back(
                std::max(1 - std::abs(static_cast<double>(i) + 0.5 - centre) / reach, 0.0));
        }
        for (float& weight : blend.weights) {
            weight = static_cast<float>(weight / total);
        }
    }
    return blends;
}

/// Blends runs of `width` values. Returns the end of `to`.
float* blend_runs(const std::vector<Blend>& blends, const float* from, std::size_t width,
                  bool whole, float* to) {
    for (const Blend& blend : blends) {
        for (std::size_t i = 0; i < width; ++i) {
            float sum = 0;
            for (std::size_t tap = 0; tap < blend.weights.size(); ++tap) {
                sum += blend.weights[tap] * from[(blend.first + tap) * width + i];
            }
            *to++ = whole ? std::floor(sum + 0.5F) : sum;
        }
    }
    return to;
}

}  // namespace

Shape fitted_shape(const Shape& shape, const DataOptions& options) {
    return options.crop.empty() ? resized_shape(shape, options)
                                : Shape{options.crop.front(), options.crop.back(), shape[2]};
}

void fit_image(const Image& image, const DataOptions& options, bool whole, float* result) {
    const Shape resized = resized_shape(image.shape, options);
    const Shape fitted = fitted_shape(image.shape, options);
    const std::size_t channels = image.shape[2];
    const std::vector<Blend> across = axis_blends(image.shape[1], resized[1], fitted[1]);
    std::vector<float> narrowed(image.shape[0] * fitted[1] * channels);
    float* next = narrowed.data();
    for (std::size_t row = 0; row < image.shape[0]; ++row) {
        next = blend_runs(across, &image.values[row * image.shape[1] * channels], channels, whole,
                          next);
    }
    blend_runs(axis_blends(image.shape[0], resized[0], fitted[0]), narrowed.data(),
               fitted[1] * channels, whole, result);
}

}  // namespace coinsim::data
