// Loads a study's network and data, once for all the points that share them.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <coinsim/workloads/input_cache.hpp>
#include <coinsim/workloads/network/data/data_set.hpp>
#include <coinsim/workloads/network/graph/graph.hpp>
#include <coinsim/workloads/network/network_options.hpp>

namespace coinsim {

class NetworkInputs {
public:
    NetworkInputs(const NetworkOptions& options, InputCache& cache);

    const Graph& graph() const { return *graph_; }
    const DataSet& data() const { return data_; }
    DataSet calibration() const;
    std::optional<DataSet> out_of_distribution() const;

    /// The network's outputs that compete on this data.
    std::vector<std::int32_t> outputs() const;
    std::vector<std::filesystem::path> files() const;

    /// Computes something from the network and the data, or from the network and the calibration
    /// inputs, once. `detail` names whatever else it depends on.
    template <class T, class Compute>
    std::shared_ptr<const T> from_data(const std::string& detail, Compute&& compute) const {
        return cache_.get<T>(key_of(options_.data, Split::test, options_.limit) +
                                 options_.missed_by.value_or("").string() + detail,
                             compute);
    }
    template <class T, class Compute>
    std::shared_ptr<const T> from_calibration(const std::string& detail, Compute&& compute) const {
        return cache_.get<T>(key_of(calibration_source(), Split::train, {}) + detail, compute);
    }

private:
    const std::filesystem::path& calibration_source() const;
    DataOptions options_for(const std::filesystem::path& source) const;
    std::string key_of(const std::filesystem::path& source, Split split,
                       std::optional<std::size_t> limit) const;
    DataSet open(const std::filesystem::path& source, Split split,
                 std::optional<std::size_t> limit) const;

    const NetworkOptions& options_;
    InputCache& cache_;
    std::shared_ptr<const Graph> graph_;
    DataSet data_;
};

}  // namespace coinsim
