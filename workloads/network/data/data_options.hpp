// The keys that say how stored inputs become a network's inputs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <coinsim/core/parameters.hpp>

namespace coinsim {

enum class ChannelOrder { automatic, first, last };

/// An image is resized, then cropped. Each value x then becomes (x·scale − mean) / std.
struct DataOptions {
    void declare(Parameters& parameters);

    /// Differs whenever the options do.
    std::string key() const;
    bool reshapes() const { return !resize.empty() || !crop.empty(); }

    std::optional<double> input_scale;
    std::vector<double> input_mean;
    std::vector<double> input_std;
    std::vector<std::uint32_t> resize;
    std::vector<std::uint32_t> crop;
    ChannelOrder channel_order = ChannelOrder::automatic;
    std::optional<std::filesystem::path> class_map;
    std::optional<std::string> label_column;

    // These two are for inputs that go with other data, and are not keys.
    bool needs_labels = true;
    std::optional<bool> whole_numbers_are_bytes;
};

}  // namespace coinsim
