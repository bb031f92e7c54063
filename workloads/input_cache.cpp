#include <algorithm>

#include <coinsim/workloads/input_cache.hpp>

namespace coinsim {

InputCache::Value InputCache::find_or_load(std::string key, const std::function<Value()>& load) {
    constexpr std::size_t capacity = 16;
    const auto found = std::ranges::find(recent_, key, &decltype(recent_)::value_type::first);
    if (found != recent_.end()) {
        recent_.splice(recent_.begin(), recent_, found);
    } else {
        Value value = load();
        recent_.emplace_front(std::move(key), std::move(value));
        recent_.resize(std::min(recent_.size(), capacity));
    }
    return recent_.front().second;
}

}  // namespace coinsim
