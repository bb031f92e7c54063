#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/core/json_text.hpp>
#include <coinsim/sim/store/stored_json.hpp>

namespace coinsim {
namespace {

/// Receives the events of Json::sax_parse. An object copies all that it holds whenever it grows,
/// which is half the time of Json::parse, so here members wait on a stack until their object ends.
class TreeBuilder {
public:
    explicit TreeBuilder(std::size_t levels) : levels_(levels) {}

    Json take_tree() { return std::move(values_.front()); }

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_unsigned(std::uint64_t value) { return add(value); }
    bool number_float(double value, const std::string& /*text*/) { return add(value); }
    bool string(const std::string& value) { return add(value); }
    static bool binary(const Json::binary_t& /*value*/) { return false; }
    static bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                            const Json::exception& /*error*/) {
        return false;
    }

    bool key(const std::string& name) {
        if (is_kept()) {
            keys_.push_back(name);
        }
        return true;
    }

    bool start_array(std::size_t /*size*/) {
        starts_.push_back(values_.size());
        return true;
    }
    bool start_object(std::size_t size) { return start_array(size); }

    bool end_array() { return add(take_members()); }

    bool end_object() {
        Json::array_t values = take_members();
        const std::size_t first_key = keys_.size() - values.size();
        Json::object_t object;
        object.reserve(values.size());
        for (std::size_t index = 0; index < values.size(); ++index) {
            object.emplace_back(std::move(keys_[first_key + index]), std::move(values[index]));
        }
        keys_.resize(first_key);
        return add(std::move(object));
    }

private:
    bool is_kept() const { return starts_.size() <= levels_; }

    template <class T>
    bool add(T&& value) {
        if (is_kept()) {
            values_.emplace_back(std::forward<T>(value));
        }
        return true;
    }

    Json::array_t take_members() {
        const auto first = values_.begin() + static_cast<std::ptrdiff_t>(starts_.back());
        Json::array_t members(std::move_iterator{first}, std::move_iterator{values_.end()});
        values_.erase(first, values_.end());
        starts_.pop_back();
        return members;
    }

    std::size_t levels_;
    std::vector<std::string> keys_;
    std::vector<Json> values_;
    std::vector<std::size_t> starts_;  ///< Where each open object or list begins in `values_`.
};

}  // namespace

std::optional<Json> read_stored(const std::filesystem::path& file, std::size_t levels) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
        return {};
    }
    TreeBuilder builder(levels);
    if (!Json::sax_parse(read_file(file), &builder)) {
        return {};
    }
    Json stored = builder.take_tree();
    if (!stored.is_object()) {
        return {};
    }
    if (stored.contains("format") && stored["format"] > 1) {
        throw InputError("{}: format is {}, but this coinsim reads format 1. Use a newer coinsim.",
                         file.string(), json_text(stored["format"]));
    }
    return std::optional<Json>(std::in_place, std::move(stored));
}

}  // namespace coinsim
