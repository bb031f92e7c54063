// An .npz file with x and y, or with x_test, y_test, x_train and y_train; or an .npy of inputs.

#include <coinsim/core/error.hpp>
#include <coinsim/core/npy.hpp>
#include <coinsim/core/spelling.hpp>
#include <coinsim/workloads/network/data/source.hpp>

namespace coinsim::data {
namespace {

/// The name under which the file keeps `letter`, x or y, for this split.
std::optional<std::string> array_name(const std::filesystem::path& file, const std::string& letter,
                                      Split split) {
    const std::vector<std::string> names = npz_names(file);
    for (const std::string& wanted : split == Split::train
                                         ? std::vector{letter + "_train"}
                                         : std::vector{letter + "_test", letter}) {
        for (const std::string& name : names) {
            if (lower_case(name) == wanted) {
                return name;
            }
        }
    }
    return {};
}

Files find_numpy(const std::filesystem::path& file, Split split) {
    const std::string extension = lower_case(file.extension());
    const bool is_found = split == Split::test
                              ? extension == ".npz" || extension == ".npy"
                              : extension == ".npz" && array_name(file, "x", split);
    return is_found ? Files{file} : Files{};
}

Source open_numpy(const Request& request) {
    const std::filesystem::path& file = request.files[0];
    if (lower_case(file.extension()) == ".npy") {
        return array_source(read_npy(file, request.limit), {}, file);
    }
    const std::optional<std::string> x = array_name(file, "x", request.split);
    if (!x) {
        throw InputError(
            "{}: there is no array \"x\"; write it with numpy.savez(file, x=inputs, y=labels). {}",
            file.string(), suggest("x", npz_names(file)));
    }
    std::optional<Array> labels;
    if (const std::optional<std::string> y = array_name(file, "y", request.split)) {
        labels = read_npz(file, *y, request.limit);
    }
    return array_source(read_npz(file, *x, request.limit), labels, file);
}

}  // namespace

const Format numpy_format{find_numpy, open_numpy};

}  // namespace coinsim::data
