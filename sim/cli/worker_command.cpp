#include <coinsim/sim/cli/command.hpp>
#include <coinsim/sim/run/worker.hpp>

namespace coinsim {
namespace {

/// What a sweep starts in order to run points side by side.
class WorkerCommand : public Command {
public:
    void declare(Parameters& /*parameters*/) override {}

    int run() override {
        serve_parent();
        return 0;
    }
};

const Registration<WorkerCommand> worker_command("worker", "");

}  // namespace
}  // namespace coinsim
