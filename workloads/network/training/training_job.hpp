// What a user asks of training, with the defaults of each recipe.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include <coinsim/devices/device.hpp>
#include <coinsim/workloads/network/data/data_options.hpp>
#include <coinsim/workloads/network/training/recipes.hpp>

namespace coinsim {

enum class RateSchedule { automatic, constant, one_cycle };
enum class Recipe { aware, paper };

struct TrainingJob {
    void declare(Parameters& parameters);

    /// The user's settings over the recipe's, for this many examples.
    EpochPlan plan(std::size_t examples) const;
    float dropout_rate_in_use() const;
    bool is_aware() const { return !from && recipe == Recipe::aware; }

    std::filesystem::path data;
    DataOptions data_options;
    std::optional<std::size_t> limit;
    std::filesystem::path out;
    std::uint64_t seed = 1;

    Recipe recipe = Recipe::aware;
    std::vector<std::size_t> hidden{400};
    std::optional<std::filesystem::path> device;
    std::optional<double> flip_interval_s;
    double coin_bonus = 1.5;
    double shift = 0.4;

    std::optional<std::filesystem::path> from;
    Dropout dropout = Dropout::neuron;
    std::optional<double> dropout_rate;

    std::optional<std::size_t> epochs;
    std::optional<std::size_t> batch;
    std::optional<double> learning_rate;
    RateSchedule schedule = RateSchedule::automatic;
    std::optional<double> held_out;
};

}  // namespace coinsim
