#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

#include <dlfcn.h>

#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>

namespace coinsim {

namespace fs = std::filesystem;

std::uint64_t size_of_file(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) {
        throw InputError("{}: cannot read the file: {}", file.string(), error.message());
    }
    return size;
}

std::string read_file(const fs::path& file, std::uint64_t max_bytes) {
    const std::uint64_t size = size_of_file(file);
    if (size > max_bytes) {
        throw InputError("{}: the file has {} bytes, and the limit is {}", file.string(), size,
                         max_bytes);
    }
    std::string contents(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(contents.data(), std::ssize(contents))) {
        throw InputError("{}: cannot read the file: {}", file.string(), std::strerror(errno));
    }
    return contents;
}

void write_file(const fs::path& file, std::string_view contents) {
    const fs::path draft = fmt::format("{}.{:08x}.part", file.string(), std::random_device()());
    std::ofstream stream(draft, std::ios::binary);
    stream.write(contents.data(), std::ssize(contents));
    stream.close();
    std::error_code error(stream ? 0 : errno, std::generic_category());
    if (stream) {
        fs::rename(draft, file, error);
    }
    if (!stream || error) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        throw std::system_error(error, "cannot write " + file.string());
    }
}

fs::path resource_path(std::string_view name) {
    Dl_info library{};
    dladdr(reinterpret_cast<const void*>(&resource_path), &library);
    return fs::canonical(library.dli_fname).parent_path().parent_path() / "share/coinsim" / name;
}

}  // namespace coinsim
