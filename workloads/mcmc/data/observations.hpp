// The data of a regression: the user's table, or two classes of a set of images.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <coinsim/core/parameters.hpp>
#include <coinsim/models/mcmc/likelihood.hpp>

namespace coinsim::mcmc {

struct DataKeys {
    std::filesystem::path data;
    std::optional<std::string> target;
    std::vector<std::string> predictors;
    std::optional<std::size_t> limit;
    std::vector<std::int32_t> classes;
    std::size_t components = 12;

    void declare(Parameters& parameters);
    bool names_images() const { return !classes.empty(); }
};

struct Observations {
    static constexpr std::size_t most_predictors = 250;
    static constexpr std::size_t most_points = 4'000'000;
    static constexpr std::size_t most_values = 64'000'000;

    std::string source;
    std::vector<std::string> predictor_names;
    std::vector<double> predictors;  ///< points × predictors
    std::string target_name;
    std::vector<double> target;  ///< 0 or 1 for a binary response.
    std::string description;     ///< Says which value counts as 1.
};

Observations load_observations(const DataKeys& keys, Response response);

Observations observations_from_table(const DataKeys& keys, Response response);
/// The predictors are the images' leading principal components.
Observations observations_from_images(const DataKeys& keys);

/// The target, then the predictors, with every digit.
std::string to_csv(const Observations& observations);

}  // namespace coinsim::mcmc
