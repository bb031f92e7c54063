// Where tests find their files and put their own.
#pragma once

#include <filesystem>
#include <string_view>

namespace coinsim::test {

/// A file of the checkout.
std::filesystem::path source_path(std::string_view relative);

/// A file under $COINSIM_DATA. Call it after SKIP_WITHOUT_DATA().
std::filesystem::path data_path(std::string_view relative);
bool has_data();

/// A new folder that is removed with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path write(std::string_view name, std::string_view contents) const;

private:
    std::filesystem::path path_;
};

}  // namespace coinsim::test

#define SKIP_WITHOUT_DATA()                                                \
    if (!coinsim::test::has_data()) {                                      \
        GTEST_SKIP() << "needs outside data, and COINSIM_DATA is not set"; \
    }
