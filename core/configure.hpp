// Fills a model's variables from JSON text, for programs that use coinsim as a library.
#pragma once

#include <functional>
#include <string_view>

#include <coinsim/core/parameters.hpp>

namespace coinsim {

/// A key that is unknown or goes unused is an InputError. Paths start at the working directory.
void configure_from_text(const std::function<void(Parameters&)>& declare, std::string_view json);

template <class Declarer>
requires requires(Declarer& declarer, Parameters& parameters) {
    declarer.declare(parameters);
}
void configure_from_text(Declarer& declarer, std::string_view json) {
    configure_from_text([&](Parameters& parameters) { declarer.declare(parameters); }, json);
}

}  // namespace coinsim
