// CIFAR-10 in its binary form: one file, or the folder of batches. Images stay on disk.

#include <algorithm>

#include <coinsim/core/byte_reader.hpp>
#include <coinsim/workloads/network/data/source.hpp>

namespace coinsim::data {
namespace {

constexpr std::size_t cifar_image_bytes = 3 * 32 * 32;
constexpr std::size_t cifar_record_bytes = 1 + cifar_image_bytes;

Files find_cifar(const std::filesystem::path& path, Split split) {
    if (lower_case(path.extension()) == ".bin") {
        return split == Split::test ? Files{path} : Files{};
    }
    Files files = folder_entries(path);
    std::erase_if(files, [&](const std::filesystem::path& file) {
        const std::string name = lower_case(file.filename());
        return !name.ends_with(".bin") ||
               !name.starts_with(split == Split::test ? "test_batch" : "data_batch");
    });
    return files;
}

void append_cifar_labels(const std::filesystem::path& file, std::size_t limit,
                         std::vector<std::int32_t>& labels) {
    const ByteReader reader = file_reader(file);
    const std::size_t bytes = is_regular_file(file) ? file_size(file) : 0;
    if (bytes == 0 || bytes % cifar_record_bytes != 0) {
        throw InputError(
            "{}: its {} bytes are not a whole number of CIFAR-10 records of {}; fetch it again",
            file.string(), bytes, cifar_record_bytes);
    }
    for (std::size_t i = 0; i < bytes / cifar_record_bytes && labels.size() < limit; ++i) {
        labels.push_back(reader.read<std::uint8_t>(cifar_record_bytes)[0]);
    }
}

Source open_cifar(const Request& request) {
    Source source{
        .shape = {3, 32, 32}, .channel_order = ChannelOrder::first, .holds_bytes = true, .step = 1};
    std::vector<std::size_t> starts;
    for (const std::filesystem::path& file : request.files) {
        starts.push_back(source.labels.size());
        append_cifar_labels(file, request.limit, source.labels);
    }
    source.size = source.labels.size();
    source.read = [files = request.files, starts](std::size_t index, float* values) {
        const auto batch =
            std::upper_bound(starts.begin(), starts.end(), index) - starts.begin() - 1;
        const auto bytes =
            file_reader(files[batch], (index - starts[batch]) * cifar_record_bytes + 1)
                .read<std::uint8_t>(cifar_image_bytes);
        std::copy(bytes.begin(), bytes.end(), values);
    };
    return source;
}

}  // namespace

const Format cifar_format{find_cifar, open_cifar};

}  // namespace coinsim::data
