// Lets the points of a study share the networks and data that they load.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <string>
#include <typeinfo>
#include <utility>

namespace coinsim {

/// Keeps the most recently used values. Use it from one thread.
class InputCache {
public:
    /// `key` must name everything that `load` depends on.
    template <class T, class Load>
    std::shared_ptr<const T> get(const std::string& key, Load&& load) {
        return std::static_pointer_cast<const T>(find_or_load(
            typeid(T).name() + (':' + key), [&] { return std::make_shared<const T>(load()); }));
    }

private:
    using Value = std::shared_ptr<const void>;

    Value find_or_load(std::string key, const std::function<Value()>& load);

    std::list<std::pair<std::string, Value>> recent_;
};

}  // namespace coinsim
