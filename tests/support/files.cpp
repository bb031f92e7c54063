#include "support/files.hpp"

#include <cstdlib>
#include <stdexcept>

#include <coinsim/core/files.hpp>

namespace coinsim::test {

std::filesystem::path source_path(std::string_view relative) {
    return std::filesystem::path(COINSIM_SOURCE_DIR) / relative;
}

std::filesystem::path data_path(std::string_view relative) {
    return std::filesystem::path(std::getenv("COINSIM_DATA")) / relative;
}

bool has_data() {
    return std::getenv("COINSIM_DATA") != nullptr;
}

ScratchFolder::ScratchFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "coinsim-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error("cannot create " + pattern);
    }
    path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view contents) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    write_file(file, contents);
    return file;
}

}  // namespace coinsim::test
