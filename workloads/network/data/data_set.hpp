// Inputs for a network, with their labels, from any of the formats that users bring.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <coinsim/workloads/network/data/data_options.hpp>
#include <coinsim/workloads/network/graph/graph.hpp>

namespace coinsim {

enum class Split { test, train };

/// Cheap to copy, and safe to read from several threads.
class DataSet {
public:
    struct Contents;
    explicit DataSet(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

    /// At least 1.
    std::size_t size() const;

    /// Empty if there are none. Where classes() is not empty, a label is a position in it.
    std::span<const std::int32_t> labels() const;

    /// The network outputs that the set uses, in rising order; empty for all of them.
    std::span<const std::int32_t> classes() const;

    /// Throws InputError unless the labels suit a network with this many outputs.
    void check_classes(std::size_t outputs) const;

    /// Writes preprocessed inputs, laid out as the network takes them.
    void read(std::size_t first, std::size_t count, std::span<float> out) const;

    /// Set if every value is from 0 to 255 whole steps of this size.
    std::optional<float> step() const;

    /// Set if every stored value is a whole number from 0 to 255.
    std::optional<bool> whole_numbers_are_bytes() const;

    /// The inputs at these places, of which there must be one or more.
    DataSet subset(const std::vector<std::size_t>& places) const;

    /// The preprocessing, in words.
    const std::string& description() const;

private:
    std::shared_ptr<const Contents> contents_;
};

/// A relative path is the name of a data set, looked up under $COINSIM_DATA and share/datasets.
/// Data that is not divided into splits serves as either.
DataSet open_data(const std::filesystem::path& name_or_path, Split split,
                  const DataOptions& options, const Shape& input_shape,
                  std::optional<std::size_t> limit);

/// Data that is not divided has only a test split.
bool has_split(const std::filesystem::path& name_or_path, Split split);

/// The files that open_data reads.
std::vector<std::filesystem::path> data_files(const std::filesystem::path& name_or_path,
                                              Split split);

/// The shape of one input once it is resized and cropped.
Shape prepared_shape(const std::filesystem::path& name_or_path, Split split,
                     const DataOptions& options);

}  // namespace coinsim
