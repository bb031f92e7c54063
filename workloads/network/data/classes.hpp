// Decides which output of the network each class of a data set is.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <coinsim/workloads/network/data/source.hpp>

namespace coinsim::data {

class Classes {
public:
    /// Without a map, a number is that output, and names take the outputs in sorted order.
    Classes(const Source& source, const std::optional<std::filesystem::path>& map,
            std::string name);

    void check(std::size_t output_count) const;

    /// Positions in `outputs`, or the outputs themselves where that is empty.
    std::vector<std::int32_t> labels;
    std::vector<std::int32_t> outputs;

    /// The first few, if the classes have names that no map numbers.
    const std::string& names() const { return names_; }

private:
    void apply_map(const std::vector<std::string>& names, const std::filesystem::path& map);

    std::string name_;
    std::string names_;
    std::size_t named_classes_ = 0;  ///< How many there are, if only their order numbers them.
};

}  // namespace coinsim::data
