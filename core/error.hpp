// The error for a fault in the user's input, which the command line turns into exit status 2.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/core.h>

namespace coinsim {

/// Its message names the file, the key or line, the bad value and the fix.
class InputError : public std::runtime_error {
public:
    template <class... Args>
    explicit InputError(fmt::format_string<Args...> message, Args&&... args)
        : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

}  // namespace coinsim
