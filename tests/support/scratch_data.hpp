// A small data set, written as a table that lasts as long as the object.
#pragma once

#include <string>
#include <vector>

#include <fmt/core.h>

#include <coinsim/workloads/network/data/data_set.hpp>

#include "support/files.hpp"

namespace coinsim::test {

class ScratchData {
public:
    /// With no `labels`, every input gets the label 0.
    ScratchData(std::span<const float> values, Shape shape,
                const std::vector<std::int32_t>& labels = {})
        : shape_(std::move(shape)) {
        const std::size_t size = element_count(shape_);
        std::string text = "label";
        for (std::size_t i = 0; i < size; ++i) {
            text += fmt::format(",x{}", i);
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (i % size == 0) {
                text += fmt::format("\n{}", labels.empty() ? 0 : labels[i / size]);
            }
            text += fmt::format(",{:.8e}", values[i]);
        }
        path_ = folder_.write("data.csv", text + '\n');
    }

    const std::filesystem::path& path() const { return path_; }
    DataSet open() const { return open_data(path_, Split::test, {.input_scale = 1}, shape_, {}); }

private:
    Shape shape_;
    ScratchFolder folder_;
    std::filesystem::path path_;
};

}  // namespace coinsim::test
