// A folder of class folders of PNG or JPEG images, which are decoded as they are read.

#include <algorithm>
#include <memory>

#include <stb/stb_image.h>

#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/workloads/network/data/image.hpp>
#include <coinsim/workloads/network/data/source.hpp>

namespace coinsim::data {
namespace {

namespace fs = std::filesystem;

Files images_in(const fs::path& folder) {
    Files files = folder_entries(folder);
    std::erase_if(files, [](const fs::path& file) {
        const std::string extension = lower_case(file.extension());
        return extension != ".png" && extension != ".jpg" && extension != ".jpeg";
    });
    return files;
}

/// The folder itself, unless it is divided into train and test or val.
fs::path split_folder(const fs::path& folder, Split split) {
    for (const std::string name : {"test", "val", "validation"}) {
        if (is_directory(folder / name) && is_directory(folder / "train")) {
            return folder / (split == Split::train ? "train" : name);
        }
    }
    return split == Split::test ? folder : "";
}

/// One image of each class in turn, so that the first few inputs are a fair sample.
Files find_images(const fs::path& path, Split split) {
    const fs::path root = split_folder(path, split);
    std::vector<std::pair<std::size_t, fs::path>> turns;
    for (const fs::path& folder : folder_entries(root)) {
        std::size_t turn = 0;
        for (fs::path& file : images_in(folder)) {
            turns.emplace_back(turn++, std::move(file));
        }
    }
    std::sort(turns.begin(), turns.end());
    Files files(turns.size());
    std::transform(turns.begin(), turns.end(), files.begin(),
                   [](auto& turn) { return std::move(turn.second); });
    return files.empty() ? images_in(root) : files;
}

/// With 0 `channels`, a grey image has one and any other has three.
Image decode_image(const fs::path& file, int channels) {
    constexpr double most_pixels = 1 << 26;
    const std::string contents = read_file(file, 1U << 30);
    const auto* bytes = reinterpret_cast<const stbi_uc*>(contents.data());
    const auto size = static_cast<int>(contents.size());
    int width = 0;
    int height = 0;
    int stored = 0;
    if (stbi_info_from_memory(bytes, size, &width, &height, &stored) != 0 &&
        1.0 * width * height > most_pixels) {
        throw InputError("{}: {}×{} pixels are past the limit of {}", file.string(), height, width,
                         most_pixels);
    }
    channels = channels != 0 ? channels : stored < 3 ? 1 : 3;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(bytes, size, &width, &height, &stored, channels), stbi_image_free);
    if (!pixels) {
        throw InputError("{}: the image is damaged, or is no PNG or JPEG; mend or remove it",
                         file.string());
    }
    Image image{{static_cast<std::size_t>(height), static_cast<std::size_t>(width),
                 static_cast<std::size_t>(channels)}};
    image.values.assign(pixels.get(), pixels.get() + element_count(image.shape));
    return image;
}

void label_by_folder(const Request& request, Source& source) {
    const fs::path root = request.files[0].parent_path().parent_path();
    for (const fs::path& folder : folder_entries(root)) {
        if (is_directory(folder)) {
            source.class_names.push_back(folder.filename());
        }
    }
    const std::vector<std::string>& names = source.class_names;
    for (std::size_t i = 0; i < source.size; ++i) {
        const std::string name = request.files[i].parent_path().filename();
        source.labels.push_back(std::lower_bound(names.begin(), names.end(), name) - names.begin());
    }
}

Source open_images(const Request& request) {
    const Image first = decode_image(request.files[0], static_cast<int>(request.channels));
    Source source{.size = std::min(request.files.size(), request.limit),
                  .shape = fitted_shape(first.shape, request.options),
                  .channel_order = ChannelOrder::last,
                  .holds_bytes = true,
                  .step = 1,
                  .is_slow = true,
                  .is_fitted = true};
    source.read = [files = request.files, options = request.options, shape = source.shape](
                      std::size_t index, float* values) {
        const Image image = decode_image(files[index], static_cast<int>(shape[2]));
        if (fitted_shape(image.shape, options) != shape) {
            throw InputError(
                "{}: this image comes to {} and the first to {}; set \"resize\" and \"crop\"",
                files[index].string(), shape_text(fitted_shape(image.shape, options)),
                shape_text(shape));
        }
        fit_image(image, options, true, values);
    };
    if (request.files[0].parent_path() != split_folder(request.path, request.split)) {
        label_by_folder(request, source);
    }
    return source;
}

}  // namespace

const Format image_folder_format{find_images, open_images};

}  // namespace coinsim::data
