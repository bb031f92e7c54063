#include <chrono>
#include <fstream>
#include <random>

#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/core/json_text.hpp>
#include <coinsim/sim/store/store.hpp>
#include <coinsim/sim/store/stored_json.hpp>

namespace coinsim {

namespace fs = std::filesystem;

namespace {

std::optional<Json> intact_record(const fs::path& folder, std::size_t levels) {
    std::optional<Json> record = read_stored(folder / "point.json", levels);
    if (!record || !record->contains("row")) {
        return {};
    }
    for (const auto& [name, size] : (*record)["files"].items()) {
        if (std::error_code lost; fs::file_size(folder / name, lost) != size) {
            return {};
        }
    }
    return record;
}

}  // namespace

Json Failure::entry(const Json& swept, std::uint64_t repeat) const {
    return {
        {"swept", swept}, {"repeat", repeat}, {"error", error}, {"is_input_error", is_input_error}};
}

void Store::prepare() const {
    for (const char* name : {"points", ".drafts"}) {
        std::error_code error;
        fs::create_directories(folder_ / name, error);
        if (error == std::errc::no_space_on_device) {
            throw std::system_error(error, "cannot create " + folder_.string());
        }
        if (error) {
            throw InputError("{}: cannot create the result folder: {}. Choose another with --out.",
                             folder_.string(), error.message());
        }
    }
    const auto stale = fs::file_time_type::clock::now() - std::chrono::hours(24);
    for (const fs::directory_entry& draft : fs::directory_iterator(folder_ / ".drafts")) {
        std::error_code gone;
        if (draft.last_write_time(gone) < stale && !gone) {
            fs::remove_all(draft, gone);
        }
    }
}

bool Store::has(const std::string& point) const {
    return intact_record(folder_of(point), 2).has_value();  // Deep enough for the files' sizes.
}

std::optional<Json> Store::record(const std::string& point) const {
    return intact_record(folder_of(point), SIZE_MAX);
}

void Store::add(const std::string& point, Json record,
                const std::map<std::string, std::string>& files) const {
    const Draft draft(*this);
    fs::create_directory(draft.path);
    const auto write = [&](const std::string& name, const std::string& contents) {
        std::ofstream stream(draft.path / name, std::ios::binary);
        stream << contents;
        close_checked(stream, folder_of(point) / name);
    };
    for (const auto& [name, contents] : files) {
        write(name, contents);
        record["files"][name] = contents.size();
    }
    write("point.json", json_text(record));
    commit(draft.path, point);
}

void Store::add(const std::string& point, const Store& source) const {
    const Draft draft(*this);
    fs::copy(source.folder_of(point), draft.path);
    commit(draft.path, point);
}

/// A folder in the way is the same point from another run, or a damaged one.
void Store::commit(const fs::path& draft, const std::string& point) const {
    std::error_code error;
    fs::rename(draft, folder_of(point), error);
    if (error && !has(point)) {
        const Draft damaged(*this);
        fs::rename(folder_of(point), damaged.path, error);
        fs::rename(draft, folder_of(point), error);
        if (error && !has(point)) {
            throw std::system_error(error, "cannot write " + folder_of(point).string());
        }
    }
    forget_failure(point);
}

void Store::forget_failure(const std::string& point) const {
    std::error_code ignored;
    fs::remove(failure_file(point), ignored);
}

std::optional<Failure> Store::failure(const std::string& point) const {
    const std::optional<Json> stored = read_stored(failure_file(point));
    if (!stored) {
        return {};
    }
    return Failure{stored->value("error", ""), stored->value("is_input_error", false)};
}

void Store::add(const std::string& point, const Failure& failure) const {
    fs::create_directories(folder_ / "failures");
    write_file(failure_file(point),
               json_text({{"error", failure.error}, {"is_input_error", failure.is_input_error}}));
}

fs::path Store::new_draft() const {
    thread_local std::random_device entropy;
    return folder_ / ".drafts" / fmt::format("{:08x}{:08x}", entropy(), entropy());
}

fs::path Store::folder_of(const std::string& point) const {
    return folder_ / "points" / point;
}

fs::path Store::failure_file(const std::string& point) const {
    return folder_ / "failures" / (point + ".json");
}

Draft::~Draft() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

void close_checked(std::ofstream& stream, const fs::path& file) {
    stream.close();
    if (!stream) {
        throw std::system_error(errno != 0 ? errno : EIO, std::generic_category(),
                                "cannot write " + file.string());
    }
}

}  // namespace coinsim
