// The `workload` keys of a sampled network.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <coinsim/core/parameters.hpp>
#include <coinsim/models/crossbar/tally.hpp>
#include <coinsim/workloads/network/data/data_options.hpp>

namespace coinsim {

enum class Sampling { synapse, neuron_dropout, weight_dropout, none };
enum class KernelSampling { per_input, per_use };
enum class WeightScaling { automatic, none };

struct NetworkOptions {
    std::filesystem::path network;
    std::filesystem::path data;
    std::optional<std::size_t> limit;
    std::optional<std::filesystem::path> missed_by;
    DataOptions preprocessing;
    std::optional<std::filesystem::path> calibration_data;
    std::optional<std::filesystem::path> ood_data;

    Sampling sampling = Sampling::synapse;
    std::vector<std::string> layers;
    KernelSampling kernel_sampling = KernelSampling::per_input;
    std::size_t samples = 100;
    Combine combine = Combine::vote;
    std::optional<double> stop_confidence;
    double dropout_rate = 0.5;
    WeightScaling weight_scaling = WeightScaling::automatic;
    std::size_t coins_per_synapse = 1;

    bool is_sampled() const { return sampling != Sampling::none; }
    bool has_cell_coins() const { return is_sampled() && sampling != Sampling::neuron_dropout; }
    bool flips_per_use() const {
        return has_cell_coins() && kernel_sampling == KernelSampling::per_use;
    }
    void declare(Parameters& parameters);

private:
    void declare_inputs(Parameters& parameters);
    void declare_sampling(Parameters& parameters);
};

}  // namespace coinsim
