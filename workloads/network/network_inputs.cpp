#include <algorithm>
#include <numeric>

#include <coinsim/core/error.hpp>
#include <coinsim/core/random_stream.hpp>
#include <coinsim/workloads/network/graph/onnx_import.hpp>
#include <coinsim/workloads/network/mistakes.hpp>
#include <coinsim/workloads/network/network_inputs.hpp>

namespace coinsim {
namespace {

std::vector<std::size_t> missed_inputs(const NetworkOptions& options) {
    const std::filesystem::path file = options.missed_by.value_or("");
    const Graph other = import_onnx(file);
    const DataSet data = open_data(options.data, Split::test, options.preprocessing,
                                   other.input_shape, options.limit);
    data.check_classes(element_count(value_shape(other, other.nodes.size())));
    std::vector<std::size_t> missed = find_mistakes(other, data, [] {});
    if (missed.empty()) {
        throw InputError(
            "{}: it gets all {} inputs right, so workload.missed_by leaves none. Give more data.",
            file.string(), data.size());
    }
    return missed;
}

/// Whether the first inputs can stand for all, which spares reading the rest. Sorted data cannot.
bool is_well_mixed(std::span<const std::int32_t> labels) {
    std::size_t changes = 0;
    for (std::size_t input = 1; input < labels.size(); ++input) {
        changes += labels[input] != labels[input - 1] ? 1 : 0;
    }
    return 3 * changes > labels.size();
}

DataSet random_subset(const DataSet& data, std::size_t most) {
    std::vector<std::uint32_t> keys(data.size());
    RandomStream().words(0, 0, keys);
    std::vector<std::size_t> places(data.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::stable_sort(places, {}, [&](std::size_t place) { return keys[place]; });
    places.resize(std::min(most, places.size()));
    return data.subset(places);
}

}  // namespace

NetworkInputs::NetworkInputs(const NetworkOptions& options, InputCache& cache)
    : options_(options),
      cache_(cache),
      graph_(cache.get<Graph>(options.network, [&] { return import_onnx(options.network); })),
      data_(open(options.data, Split::test, options.limit)) {
    data_.check_classes(element_count(value_shape(*graph_, graph_->nodes.size())));
    if (data_.labels().empty()) {
        throw InputError("{}: workload.data has no labels, so accuracy cannot be scored. Add them.",
                         options.data.string());
    }
    if (options.missed_by) {
        const std::string key =
            fmt::format("{}\n{}\n{}\n{}", options.missed_by->string(), options.data.string(),
                        options.limit.value_or(0), options.preprocessing.key());
        data_ = data_.subset(
            *cache.get<std::vector<std::size_t>>(key, [&] { return missed_inputs(options); }));
    }
}

DataSet NetworkInputs::calibration() const {
    constexpr std::size_t most_inputs = 1000;
    DataSet first = open(calibration_source(), Split::train, most_inputs);
    if (is_well_mixed(first.labels())) {
        return first;
    }
    return *from_calibration<DataSet>("drawn", [&] {
        return random_subset(open(calibration_source(), Split::train, {}), most_inputs);
    });
}

std::optional<DataSet> NetworkInputs::out_of_distribution() const {
    if (!options_.ood_data) {
        return {};
    }
    return open(*options_.ood_data, Split::test, options_.limit);
}

std::vector<std::int32_t> NetworkInputs::outputs() const {
    std::vector<std::int32_t> outputs(data_.classes().begin(), data_.classes().end());
    if (outputs.empty()) {
        outputs.resize(element_count(value_shape(*graph_, graph_->nodes.size())));
        std::iota(outputs.begin(), outputs.end(), 0);
    }
    return outputs;
}

std::vector<std::filesystem::path> NetworkInputs::files() const {
    using Files = std::vector<std::filesystem::path>;
    Files files;
    for (const std::filesystem::path& network :
         {options_.network, options_.missed_by.value_or(options_.network)}) {
        const auto side = cache_.get<Files>(network, [&] { return onnx_side_files(network); });
        files.insert(files.end(), side->begin(), side->end());
    }
    const auto add = [&](const std::filesystem::path& source, Split split) {
        const Files more = data_files(source, split);
        files.insert(files.end(), more.begin(), more.end());
    };
    add(options_.data, Split::test);
    if (options_.is_sampled()) {
        add(calibration_source(), Split::train);
    }
    if (options_.ood_data) {
        add(*options_.ood_data, Split::test);
    }
    return files;
}

const std::filesystem::path& NetworkInputs::calibration_source() const {
    return options_.calibration_data ? *options_.calibration_data : options_.data;
}

/// Other inputs need no labels, and their whole numbers mean what those of `data` do.
DataOptions NetworkInputs::options_for(const std::filesystem::path& source) const {
    DataOptions fitted = options_.preprocessing;
    if (source != options_.data) {
        fitted.class_map.reset();
        if (source.extension() != options_.data.extension()) {
            fitted.label_column.reset();
        }
        fitted.needs_labels = false;
        fitted.whole_numbers_are_bytes = data_.whole_numbers_are_bytes();
    }
    return fitted;
}

std::string NetworkInputs::key_of(const std::filesystem::path& source, Split split,
                                  std::optional<std::size_t> limit) const {
    return fmt::format("{}\n{}\n{}\n{}\n{}\n", options_.network.string(), source.string(),
                       static_cast<int>(split), limit.value_or(0), options_for(source).key());
}

DataSet NetworkInputs::open(const std::filesystem::path& source, Split split,
                            std::optional<std::size_t> limit) const {
    return *cache_.get<DataSet>(key_of(source, split, limit), [&] {
        return open_data(source, split, options_for(source), graph_->input_shape, limit);
    });
}

}  // namespace coinsim
