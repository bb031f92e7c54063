// A command of the program. Each is one file, with a Registration like that of a model.
#pragma once

#include <string_view>

#include <coinsim/core/parameters.hpp>

namespace coinsim {

/// `declare` gives its arguments. A name that starts with "--" is an option, and any other is
/// positional. A bool is a flag, and a vector takes many values. An empty summary hides a command.
class Command : public Model {
public:
    static constexpr std::string_view kind = "command";

    /// Returns the exit status. An InputError gives 2, and any other exception 1.
    virtual int run() = 0;
};

/// Runs the command that the arguments name, and returns the exit status.
int run_command_line(int argc, char** argv);

}  // namespace coinsim
