// Writes a large file of a result folder atomically, without holding it in memory.
#pragma once

#include <fstream>
#include <vector>

#include <coinsim/sim/store/store.hpp>

namespace coinsim {

/// A failed write is thrown by `read` or `commit`.
class DraftFile {
public:
    DraftFile(const Store& store, const char* name)
        : target_(store.folder() / name), draft_(store) {
        stream.rdbuf()->pubsetbuf(buffer_.data(), std::ssize(buffer_));
        stream.open(draft_.path, std::ios::binary);
    }

    /// What has been written, as a part of another file.
    std::ifstream read() {
        close_checked(stream, target_);
        return std::ifstream(draft_.path, std::ios::binary);
    }

    void commit() {
        close_checked(stream, target_);
        std::filesystem::rename(draft_.path, target_);
    }

private:
    std::filesystem::path target_;
    Draft draft_;
    std::vector<char> buffer_ = std::vector<char>(1 << 16);

public:
    std::ofstream stream;  ///< Last, so that it closes before its buffer goes.
};

}  // namespace coinsim
