// One dense layer or convolution as coins hold it, judged on calibration inputs.
#pragma once

#include <span>
#include <vector>

#include <coinsim/workloads/network/scaling/covering_scales.hpp>

namespace coinsim {

/// The node's output for inputs that lie one after another, computed on all threads.
std::vector<float> node_output(const Node& node, std::span<const std::span<const float>> inputs,
                               std::size_t items);

class ScaledLayer {
public:
    /// Chooses the scales for these inputs. A few outlying dense weights are clipped, if the error
    /// that this makes is small beside the noise that it saves.
    ScaledLayer(const Node& node, std::span<const float> inputs, std::size_t items,
                std::size_t coins_per_synapse);

    const CoveringScales& scales() const { return scales_; }

    /// The mean and the variance of the layer's sums, before the bias and any ReLU.
    std::vector<float> mean(std::span<const float> inputs, std::size_t items) const;
    std::vector<float> variance(std::span<const float> inputs, std::size_t items) const;
    /// The sums of one input if each weight strays by `sign` × its Gaussian, in standard
    /// deviations.
    std::vector<float> sampled(std::span<const float> input, std::span<const float> gaussians,
                               float sign) const;

private:
    /// The sums of the layer with `change(weight, scale)` in place of each weight.
    template <class Change>
    std::vector<float> sums_with(Change change, std::span<const float> inputs,
                                 std::size_t items) const;

    double clipping_error(std::span<const float> inputs, std::size_t items) const;

    const Node& node_;
    float coins_;
    CoveringScales scales_;
};

}  // namespace coinsim
