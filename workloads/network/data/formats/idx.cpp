// A folder of IDX files, gzipped or not, named as those of MNIST are.

#include <algorithm>
#include <memory>

#include <zlib.h>

#include <coinsim/core/raw_values.hpp>
#include <coinsim/workloads/network/data/source.hpp>

namespace coinsim::data {
namespace {

/// The images, then the labels if there are any.
Files find_idx(const std::filesystem::path& folder, Split split) {
    Files files;
    const Files entries = folder_entries(folder);
    for (const std::string kind : {"images", "labels"}) {
        const auto found = std::find_if(entries.begin(), entries.end(), [&](const auto& entry) {
            const std::string name = lower_case(entry.filename());
            const auto has = [&](const std::string& word) {
                return name.find(word) != std::string::npos;
            };
            return has(kind) && has("idx") && is_regular_file(entry) &&
                   (split == Split::train ? has("train") : has("t10k") || has("test"));
        });
        if (found == entries.end()) {
            break;
        }
        files.push_back(*found);
    }
    return files;
}

ByteReader gzip_reader(const std::filesystem::path& file) {
    const std::shared_ptr<gzFile_s> stream(gzopen(file.c_str(), "rb"), gzclose);
    if (!stream) {
        throw InputError("{}: cannot read the file; check its permissions", file.string());
    }
    gzbuffer(stream.get(), 1U << 16);
    return {file.string(), [stream](char* buffer, std::size_t bytes) {
                return gzfread(buffer, 1, bytes, stream.get());
            }};
}

/// Also gives the number of entries in the whole file.
std::pair<Array, std::size_t> read_idx(const std::filesystem::path& file, std::size_t limit) {
    constexpr std::string_view kinds = "ui?iiff";
    constexpr std::string_view widths = "\1\1\1\2\4\4\10";
    const ByteReader reader = gzip_reader(file);
    const std::vector<std::uint8_t> magic = reader.read<std::uint8_t>(4);
    const std::size_t type = magic[2] - std::size_t{8};
    if (magic[0] != 0 || magic[1] != 0 || type >= kinds.size() || magic[3] == 0) {
        throw InputError("{}: this is not an IDX file; fetch it again", file.string());
    }
    Shape shape =
        values_as<std::size_t>(read_raw_values(reader, {'u', 4, std::endian::big}, {magic[3]}));
    const std::size_t entries = std::exchange(shape[0], std::min(shape[0], limit));
    const RawType raw{kinds[type], static_cast<std::size_t>(widths[type]), std::endian::big};
    return {read_raw_values(reader, raw, shape), entries};
}

Source open_idx(const Request& request) {
    auto [images, image_count] = read_idx(request.files[0], request.limit);
    if (request.files.size() == 1) {
        return array_source(std::move(images), {}, request.files[0]);
    }
    const auto [labels, label_count] = read_idx(request.files[1], request.limit);
    if (label_count != image_count) {
        throw InputError("{}: there are {} labels for the {} images of {}",
                         request.files[1].string(), label_count, image_count,
                         request.files[0].filename().string());
    }
    return array_source(std::move(images), labels, request.files[0]);
}

}  // namespace

const Format idx_format{find_idx, open_idx};

}  // namespace coinsim::data
