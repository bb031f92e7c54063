#include <coinsim/sim/cli/command.hpp>

int main(int argc, char** argv) {
    return coinsim::run_command_line(argc, argv);
}
