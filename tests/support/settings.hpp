// Sets up a model from JSON text, and checks the messages of refused input.
#pragma once

#include <string>
#include <string_view>

#include <gmock/gmock.h>

#include <coinsim/core/configure.hpp>
#include <coinsim/core/error.hpp>

namespace coinsim::test {

template <class Model>
Model configured(std::string_view json) {
    Model model;
    configure_from_text(model, json);
    return model;
}

/// The message of the InputError that `action` throws; empty if it throws none.
template <class Action>
std::string refusal(Action&& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

}  // namespace coinsim::test
