// A result folder's points. Each appears whole or not at all, whatever happens to its writer.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>

#include <coinsim/core/settings.hpp>

namespace coinsim {

struct Failure {
    std::string error;
    bool is_input_error = false;

    /// An element of "failures" in results.json or spec.json.
    Json entry(const Json& swept, std::uint64_t repeat) const;
};

/// Any number of processes may use one folder at once.
class Store {
public:
    explicit Store(std::filesystem::path folder) : folder_(std::move(folder)) {}

    const std::filesystem::path& folder() const { return folder_; }

    /// Creates the folder, and clears away what killed runs left half written.
    void prepare() const;

    /// False if the point is absent, or if any of its files is lost or cut short.
    bool has(const std::string& point) const;
    /// Empty unless the store has the point.
    std::optional<Json> record(const std::string& point) const;
    void add(const std::string& point, Json record,
             const std::map<std::string, std::string>& files) const;
    /// Copies a point from another store.
    void add(const std::string& point, const Store& source) const;

    std::optional<Failure> failure(const std::string& point) const;
    void add(const std::string& point, const Failure& failure) const;
    void forget_failure(const std::string& point) const;

    /// A new name on the store's file system, for something that is being written.
    std::filesystem::path new_draft() const;

private:
    std::filesystem::path folder_of(const std::string& point) const;
    std::filesystem::path failure_file(const std::string& point) const;
    void commit(const std::filesystem::path& draft, const std::string& point) const;

    std::filesystem::path folder_;
};

/// Removes a file or folder at the end of its scope, unless it has been renamed by then.
struct Draft {
    std::filesystem::path path;

    explicit Draft(const Store& store) : path(store.new_draft()) {}
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();
};

/// Throws, naming `file`, if anything written to the stream was lost.
void close_checked(std::ofstream& stream, const std::filesystem::path& file);

}  // namespace coinsim
