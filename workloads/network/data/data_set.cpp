#include <cstdlib>

#include <coinsim/core/error.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/workloads/network/data/classes.hpp>
#include <coinsim/workloads/network/data/data_set.hpp>
#include <coinsim/workloads/network/data/layout.hpp>
#include <coinsim/workloads/network/data/normalisation.hpp>

namespace coinsim {

namespace fs = std::filesystem;

struct DataSet::Contents {
    data::Source source;
    data::Classes classes;
    data::Normalisation normalisation;
    std::string description;
};

namespace {

fs::path locate_data(const fs::path& name_or_path) {
    std::error_code error;
    if (name_or_path.is_absolute()) {
        if (!fs::exists(name_or_path, error)) {
            throw InputError("{}: there is no such file or folder", name_or_path.string());
        }
        return name_or_path.has_filename() ? name_or_path : name_or_path.parent_path();
    }
    const char* own = std::getenv("COINSIM_DATA");
    for (const char* root : {own, "/usr/local/share/datasets", "/usr/share/datasets"}) {
        if (root != nullptr && *root != '\0' && fs::exists(root / name_or_path, error)) {
            return locate_data(fs::absolute(root / name_or_path));
        }
    }
    throw InputError(
        "there is no file or data set \"{}\"; check the path, or put a folder of that name "
        "under $COINSIM_DATA or /usr/share/datasets",
        name_or_path.string());
}

struct FoundData {
    const data::Format* format = nullptr;
    fs::path path;
    Split split = Split::test;
    data::Files files;
};

FoundData find_split(const fs::path& path, Split split) {
    for (const data::Format* format : {&data::numpy_format, &data::table_format, &data::idx_format,
                                       &data::cifar_format, &data::image_folder_format}) {
        if (data::Files files = format->find(path, split); !files.empty()) {
            return {format, path, split, std::move(files)};
        }
    }
    return {};
}

FoundData find_data(const fs::path& name_or_path, Split split) {
    const fs::path path = locate_data(name_or_path);
    FoundData found = find_split(path, split);
    if (found.format == nullptr && split == Split::train) {
        found = find_split(path, Split::test);
    }
    if (found.format == nullptr) {
        throw InputError(
            "{}: found no test data; give a folder of IDX files, an .npz, a .csv, a CIFAR-10 .bin, "
            "or a folder of class folders of PNG or JPEG images",
            path.string());
    }
    return found;
}

data::Source open_source(const FoundData& found, const DataOptions& options,
                         const Shape& input_shape, std::size_t limit) {
    const std::size_t channels = data::channel_count(input_shape, options.channel_order);
    data::Source source = found.format->open({found.path, found.files, found.split, options, limit,
                                              input_shape.empty() ? 0 : element_count(input_shape),
                                              channels <= 4 ? channels : 0});
    if (options.label_column && found.format != &data::table_format && found.split == Split::test) {
        throw InputError("{}: this is not a table; remove \"label_column\"", found.path.string());
    }
    return source;
}

std::string geometry_in_words(const DataOptions& options) {
    std::string text;
    if (!options.resize.empty()) {
        text +=
            fmt::format("resized to {}{}, ", options.resize.size() == 1 ? "a shorter side of " : "",
                        shape_text({options.resize.begin(), options.resize.end()}));
    }
    if (!options.crop.empty()) {
        text += fmt::format("cropped to {}×{}, ", options.crop.front(), options.crop.back());
    }
    return text;
}

}  // namespace

std::size_t DataSet::size() const {
    return contents_->source.size;
}

std::span<const std::int32_t> DataSet::labels() const {
    return contents_->classes.labels;
}

std::span<const std::int32_t> DataSet::classes() const {
    return contents_->classes.outputs;
}

void DataSet::check_classes(std::size_t outputs) const {
    contents_->classes.check(outputs);
}

void DataSet::read(std::size_t first, std::size_t count, std::span<float> out) const {
    const data::Source& source = contents_->source;
    const std::size_t size = element_count(source.shape);
    parallel_runs(count, source.is_slow ? 1 : 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            source.read(first + i, &out[i * size]);
            contents_->normalisation.apply(&out[i * size]);
        }
    });
}

DataSet DataSet::subset(const std::vector<std::size_t>& places) const {
    const auto part = std::make_shared<Contents>(*contents_);
    part->source.size = places.size();
    part->source.read = [whole = contents_, places](std::size_t index, float* values) {
        whole->source.read(places[index], values);
    };
    part->classes.labels.clear();
    for (std::size_t i = 0; i < places.size() && !labels().empty(); ++i) {
        part->classes.labels.push_back(labels()[places[i]]);
    }
    return DataSet(part);
}

std::optional<float> DataSet::step() const {
    return contents_->normalisation.step;
}

std::optional<bool> DataSet::whole_numbers_are_bytes() const {
    const data::Source& source = contents_->source;
    return source.step == 1 ? std::optional(source.holds_bytes) : std::nullopt;
}

const std::string& DataSet::description() const {
    return contents_->description;
}

DataSet open_data(const fs::path& name_or_path, Split split, const DataOptions& options,
                  const Shape& input_shape, std::optional<std::size_t> limit) {
    const FoundData found = find_data(name_or_path, split);
    const data::Source source =
        data::fit_to_network(open_source(found, options, input_shape,
                                         std::max<std::size_t>(limit.value_or(SIZE_MAX), 1)),
                             input_shape, options, found.path);
    const data::Normalisation normalisation(source, options);
    const data::Classes classes(source, options.class_map, found.path);
    std::string description = geometry_in_words(options) + normalisation.description;
    if (!source.label_column.empty()) {
        description += fmt::format("; labels from \"{}\"", source.label_column);
    }
    if (!classes.names().empty()) {
        description += "; classes " + classes.names();
    }
    return DataSet(std::make_shared<DataSet::Contents>(
        DataSet::Contents{source, classes, normalisation, description}));
}

bool has_split(const fs::path& name_or_path, Split split) {
    return find_split(locate_data(name_or_path), split).format != nullptr;
}

std::vector<fs::path> data_files(const fs::path& name_or_path, Split split) {
    return find_data(name_or_path, split).files;
}

Shape prepared_shape(const fs::path& name_or_path, Split split, const DataOptions& options) {
    const FoundData found = find_data(name_or_path, split);
    return data::resized_as_asked(open_source(found, options, {}, 1), options, found.path).shape;
}

}  // namespace coinsim
