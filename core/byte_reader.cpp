#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>

#include <coinsim/core/byte_reader.hpp>

namespace coinsim {

std::size_t checked_count(std::span<const std::size_t> shape, std::size_t value_bytes,
                          const std::string& name) {
    double bytes = static_cast<double>(value_bytes);
    std::size_t count = 1;
    for (const std::size_t length : shape) {
        bytes *= static_cast<double>(std::max<std::size_t>(length, 1));
        count *= length;
    }
    if (bytes > max_array_bytes) {
        throw InputError("{}: an array of {:.3g} bytes is past the limit of {} GiB", name, bytes,
                         max_array_bytes >> 30);
    }
    return count;
}

ByteReader memory_reader(std::string_view contents, const std::string& name) {
    return {name, [contents](char* buffer, std::size_t bytes) mutable {
                const std::size_t copied = contents.copy(buffer, bytes);
                contents.remove_prefix(copied);
                return copied;
            }};
}

ByteReader file_reader(const std::filesystem::path& file, std::uint64_t offset) {
    const auto stream = std::make_shared<std::ifstream>(file, std::ios::binary);
    if (!*stream) {
        throw InputError("{}: cannot read the file: {}", file.string(), std::strerror(errno));
    }
    stream->seekg(static_cast<std::streamoff>(offset));
    return {file.string(), [stream](char* buffer, std::size_t bytes) -> std::size_t {
                return stream->read(buffer, static_cast<std::streamsize>(bytes)).gcount();
            }};
}

}  // namespace coinsim
