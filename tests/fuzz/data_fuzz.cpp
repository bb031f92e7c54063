// Data sets: IDX, CIFAR-10, .npz and tables, from opening them to reading their last input.
#include <vector>

#include <coinsim/core/raw_values.hpp>
#include <coinsim/workloads/network/data/data_set.hpp>

#include "target.hpp"

namespace coinsim::fuzz {
namespace {

/// An IDX set is its images, then the word "labels", then its labels.
std::filesystem::path as_data_set(std::string_view input) {
    if (input.starts_with('\0')) {
        const std::size_t cut = std::min(input.find("labels"), input.size());
        as_file("idx/t10k-labels-idx1-ubyte", input.substr(std::min(cut + 6, input.size())));
        return as_file("idx/t10k-images-idx3-ubyte", input.substr(0, cut)).parent_path();
    }
    return as_file(input.starts_with("PK") ? "a.npz"
                   : input.size() > 3000   ? "a.bin"
                                           : "a.csv",
                   input);
}

}  // namespace

void parse(std::string_view input) {
    const std::filesystem::path path = as_data_set(input);
    const DataOptions options;
    const Shape shape = prepared_shape(path, Split::test, options);
    const DataSet data = open_data(path, Split::test, options, shape, {});
    std::vector<float> values(element_count(shape));
    data.read(data.size() - 1, 1, values);
    data.check_classes(10);
}

}  // namespace coinsim::fuzz
