#include <fstream>
#include <memory>
#include <set>
#include <vector>

#include <link.h>
#include <xxhash.h>

#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/sim/study/hash.hpp>

namespace coinsim {
namespace {

std::string hex_digits(XXH128_hash_t hash) {
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string hash_folder(const std::filesystem::path& folder) {
    using Options = std::filesystem::directory_options;
    std::set<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(
             folder, Options::follow_directory_symlink | Options::skip_permission_denied)) {
        if (entry.is_regular_file()) {
            files.insert(entry.path());
        }
    }
    std::string listing;
    for (const std::filesystem::path& file : files) {
        listing += hash_file(file) + file.lexically_relative(folder).string() + '\n';
    }
    return hash_text(listing);
}

/// A library's notes hold its build id, which the linker derives from its code.
int collect_build_id(dl_phdr_info* library, std::size_t /*size*/, void* notes) {
    if (std::filesystem::path(library->dlpi_name).filename().string().starts_with("libcoinsim_")) {
        for (int index = 0; index < library->dlpi_phnum; ++index) {
            if (const auto& segment = library->dlpi_phdr[index]; segment.p_type == PT_NOTE) {
                // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers
                const auto* start = reinterpret_cast<char*>(library->dlpi_addr + segment.p_vaddr);
                static_cast<std::set<std::string>*>(notes)->emplace(start, segment.p_memsz);
            }
        }
    }
    return 0;
}

}  // namespace

std::string hash_text(std::string_view text) {
    return hex_digits(XXH3_128bits(text.data(), text.size()));
}

std::string hash_file(const std::filesystem::path& path) {
    if (std::filesystem::is_directory(path)) {
        return hash_folder(path);
    }
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                         XXH3_freeState);
    XXH3_128bits_reset(state.get());
    std::ifstream stream;
    if (std::filesystem::is_regular_file(path)) {
        stream.open(path, std::ios::binary);
    }
    std::vector<char> buffer(1 << 16);
    while (stream.read(buffer.data(), std::ssize(buffer)).gcount() > 0) {
        XXH3_128bits_update(state.get(), buffer.data(), stream.gcount());
    }
    if (!stream.is_open() || stream.bad()) {
        throw InputError("{}: cannot read the file. Check its path.", path.string());
    }
    return hex_digits(XXH3_128bits_digest(state.get()));
}

const std::string& version() {
    static const std::string text = [] {
        std::set<std::string> notes;
        dl_iterate_phdr(collect_build_id, &notes);
        std::string code = hash_file(resource_path("technology.json"));
        for (const std::string& note : notes) {
            code += note;
        }
        return fmt::format("{}+{:.12}", COINSIM_RELEASE, hash_text(code));
    }();
    return text;
}

}  // namespace coinsim
