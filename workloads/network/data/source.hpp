// Inputs as they are stored, and the file formats that hold them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <coinsim/core/array.hpp>
#include <coinsim/workloads/network/data/data_set.hpp>

namespace coinsim::data {

using Files = std::vector<std::filesystem::path>;

struct Source {
    std::size_t size = 0;
    Shape shape;
    ChannelOrder channel_order = ChannelOrder::automatic;  ///< Set if the format fixes it.
    bool holds_bytes = false;
    std::optional<double> step;  ///< Set if every value is from 0 to 255 whole steps.
    /// Writes one input. Several threads may call it at once.
    std::function<void(std::size_t index, float* values)> read;
    bool is_slow = false;    ///< Whether inputs are worth reading in parallel.
    bool is_fitted = false;  ///< Whether `read` has already resized and cropped.

    std::vector<std::int32_t> labels;
    std::string label_column;              ///< Of a table.
    std::vector<std::string> class_names;  ///< If not empty, the labels are positions in it.
};

struct Request {
    std::filesystem::path path;
    Files files;
    Split split;
    const DataOptions& options;
    std::size_t limit;
    std::size_t input_size;  ///< How many values the network takes, or 0 if that is still open.
    std::size_t channels;    ///< That the network takes, or 0 if its shape does not tell.
};

struct Format {
    /// The files that hold this split; none if the path has no such split in this format.
    Files (*find)(const std::filesystem::path& path, Split split);
    Source (*open)(const Request& request);
};

extern const Format cifar_format;
extern const Format idx_format;
extern const Format image_folder_format;
extern const Format numpy_format;
extern const Format table_format;

/// The first axis of `inputs` counts them. Labels are whole numbers or one-hot rows.
Source array_source(Array inputs, const std::optional<Array>& labels, const std::string& name);

std::string lower_case(std::string text);

/// The files and folders in a folder, sorted, less the hidden ones. None if it is no folder.
Files folder_entries(const std::filesystem::path& folder);

}  // namespace coinsim::data
