// The calibration inputs go through the network twice, side by side: exactly, and with noise of
// the coins' variance. That noise is Gaussian, but it only sets biases; results come from coins.
#include <algorithm>
#include <cmath>
#include <memory>

#include <Eigen/Core>

#include <coinsim/core/integers.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/core/random_stream.hpp>
#include <coinsim/workloads/network/scaling/scaled_layer.hpp>
#include <coinsim/workloads/network/scaling/weight_scaling.hpp>

namespace coinsim {
namespace {

using Values = std::vector<float>;

struct CalibrationValue {
    Values exact;
    /// Every input twice, with opposite noise, which cancels in the mean to first order. Empty
    /// until a sampled layer has had a part in the value.
    Values noisy;

    const Values& with_noise() {
        if (noisy.empty()) {
            noisy = exact;
            noisy.insert(noisy.end(), exact.begin(), exact.end());
        }
        return noisy;
    }
};

/// A large network gets fewer inputs. Its convolutions see many patches in each.
std::size_t calibration_items(const Graph& graph, std::size_t available) {
    std::size_t work = 1;
    for (const Node& node : graph.nodes) {
        work += element_count(node.shape) * (node.affine ? node.affine->rows + 64 : 64);
    }
    return std::min(available, std::clamp<std::size_t>(4'000'000'000 / work, 8, 1000));
}

struct ColumnMeans {
    Eigen::ArrayXd output;
    Eigen::ArrayXd active;  ///< The share of sums above the floor.
};

/// Of max(sum + bias, floor).
ColumnMeans column_means(const Values& sums, const Values& bias, float floor) {
    using Line = Eigen::Map<const Eigen::ArrayXf>;
    constexpr std::size_t lines_in_a_run = 512;
    const auto columns = std::ssize(bias);
    const std::size_t lines = sums.size() / columns;
    std::vector<Eigen::ArrayX2f> totals(ceil_div(lines, lines_in_a_run));
    parallel_runs(lines, lines_in_a_run, [&](std::size_t begin, std::size_t end) {
        Eigen::ArrayX2f total = Eigen::ArrayX2f::Zero(columns, 2);
        for (std::size_t line = begin; line < end; ++line) {
            const auto sum = Line(&sums[line * columns], columns) + Line(bias.data(), columns);
            total.col(0) += sum.max(floor);
            total.col(1) += ((sum - floor).max(0) * 1e30F).min(1);  // A step, with no branch.
        }
        totals[begin / lines_in_a_run] = std::move(total);
    });
    Eigen::ArrayX2d means = Eigen::ArrayX2d::Zero(columns, 2);
    for (const Eigen::ArrayX2f& total : totals) {
        means += total.cast<double>() / lines;
    }
    return {means.col(0), means.col(1)};
}

/// Adds the bias that gives each column the mean of the exact outputs, and applies the ReLU.
/// Noise through a ReLU raises the mean; Newton's method finds the bias that takes it back.
Values match_means(const Node& node, const Values& exact, Values& sums) {
    const float floor = node.relu ? 0 : -INFINITY;
    Values bias = node.affine->bias;
    const Eigen::ArrayXd wanted = column_means(exact, Values(bias.size()), floor).output;
    for (int step = 0; step < (node.relu ? 5 : 1); ++step) {
        const ColumnMeans means = column_means(sums, bias, floor);
        for (std::size_t column = 0; column < bias.size(); ++column) {
            bias[column] += static_cast<float>((wanted[column] - means.output[column]) /
                                               std::max(means.active[column], 0.02));
        }
    }
    for (std::size_t first = 0; first < sums.size(); first += bias.size()) {
        for (std::size_t column = 0; column < bias.size(); ++column) {
            sums[first + column] = std::max(sums[first + column] + bias[column], floor);
        }
    }
    return bias;
}

Values noisy_sums(const ScaledLayer& layer, const Values& inputs, std::size_t items,
                  const RandomStream& stream) {
    Values sums = layer.mean(inputs, 2 * items);
    const Values variance = layer.variance(inputs, 2 * items);
    Values noise(sums.size() / 2);
    stream.gaussians(0, 0, noise);
    for (std::size_t i = 0, twin = noise.size(); i < noise.size(); ++i, ++twin) {
        sums[i] += noise[i] * std::sqrt(variance[i]);
        sums[twin] -= noise[i] * std::sqrt(variance[twin]);
    }
    return sums;
}

/// A kernel that is sampled once errs alike at every position. Later layers pass such noise on
/// quite differently from noise that is independent.
Values sums_of_held_kernels(const Node& node, const ScaledLayer& layer, const Values& inputs,
                            std::size_t items, const RandomStream& stream) {
    const std::size_t size = inputs.size() / (2 * items);
    const std::size_t width = element_count(node.shape);
    Values sums(2 * items * width);
    parallel_for(items, [&](std::size_t item) {
        Values noise(node.affine->weights.size());
        stream.gaussians(item, 0, noise);
        for (const std::size_t twin : {item, items + item}) {
            const Values sampled =
                layer.sampled({&inputs[twin * size], size}, noise, twin == item ? 1 : -1);
            std::ranges::copy(sampled, &sums[twin * width]);
        }
    });
    return sums;
}

class CalibrationPass {
public:
    CalibrationPass(const Graph& graph, const DataSet& calibration)
        : graph_(graph),
          items_(calibration_items(graph, calibration.size())),
          values_(graph.nodes.size() + 1) {
        const std::size_t size = element_count(graph.input_shape);
        values_[0].exact.resize(items_ * size);
        // Spread over the set, which may be sorted by class.
        for (std::size_t item = 0; item < items_; ++item) {
            calibration.read(item * calibration.size() / items_, 1,
                             std::span(values_[0].exact).subspan(item * size, size));
        }
    }

    void run_unsampled(std::size_t index) {
        const Node& node = graph_.nodes[index];
        run_exact(index);
        const auto is_noisy = [&](std::size_t input) { return !values_[input].noisy.empty(); };
        if (std::ranges::any_of(node.inputs, is_noisy)) {
            std::vector<std::span<const float>> inputs(node.inputs.size());
            std::ranges::transform(node.inputs, inputs.begin(), [&](std::size_t input) {
                return std::span(values_[input].with_noise());
            });
            values_[index + 1].noisy = node_output(node, inputs, 2 * items_);
        }
    }

    CrossbarScales run_sampled(std::size_t index, std::size_t coins_per_synapse,
                               bool flips_per_use) {
        const Node& node = graph_.nodes[index];
        run_exact(index);
        const Values& inputs = values_[node.inputs[0]].with_noise();
        const ScaledLayer layer(node, inputs, 2 * items_, coins_per_synapse);
        CalibrationValue& output = values_[index + 1];
        const RandomStream stream = RandomStream().child(index);
        output.noisy = node.window && !flips_per_use
                           ? sums_of_held_kernels(node, layer, inputs, items_, stream)
                           : noisy_sums(layer, inputs, items_, stream);
        return {layer.scales().rows, layer.scales().columns,
                match_means(node, output.exact, output.noisy)};
    }

    /// Frees the node's inputs, unless a later node reads them.
    void release_inputs(std::size_t index) {
        for (const std::size_t input : graph_.nodes[index].inputs) {
            const auto reads = [&](const Node& node) {
                return std::ranges::count(node.inputs, input) > 0;
            };
            if (std::ranges::none_of(std::span(graph_.nodes).subspan(index + 1), reads)) {
                values_[input] = {};
            }
        }
    }

private:
    void run_exact(std::size_t index) {
        const Node& node = graph_.nodes[index];
        std::vector<std::span<const float>> inputs(node.inputs.size());
        std::ranges::transform(node.inputs, inputs.begin(),
                               [&](std::size_t input) { return std::span(values_[input].exact); });
        values_[index + 1].exact = node_output(node, inputs, items_);
    }

    const Graph& graph_;
    std::size_t items_;
    std::vector<CalibrationValue> values_;
};

}  // namespace

std::map<std::size_t, CrossbarScales> choose_scales(const Graph& graph,
                                                    std::span<const std::size_t> sampled_nodes,
                                                    const DataSet& calibration,
                                                    std::size_t coins_per_synapse,
                                                    bool flips_per_use) {
    std::map<std::size_t, CrossbarScales> scales;
    if (sampled_nodes.empty()) {
        return scales;
    }
    CalibrationPass pass(graph, calibration);
    for (std::size_t index = 0; index <= std::ranges::max(sampled_nodes); ++index) {
        if (std::ranges::count(sampled_nodes, index) > 0) {
            scales[index] = pass.run_sampled(index, coins_per_synapse, flips_per_use);
        } else {
            pass.run_unsampled(index);
        }
        pass.release_inputs(index);
    }
    return scales;
}

}  // namespace coinsim
