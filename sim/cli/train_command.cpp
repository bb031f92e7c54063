#include <algorithm>

#include <fmt/core.h>

#include <coinsim/core/parallel.hpp>
#include <coinsim/core/plugin.hpp>
#include <coinsim/sim/cli/command.hpp>
#include <coinsim/sim/cli/progress_line.hpp>
#include <coinsim/workloads/network/training/train.hpp>

namespace coinsim {
namespace {

/// About ten epochs, with the last and the one that was kept.
void print_history(const TrainingHistory& history) {
    const std::size_t epochs = history.epochs.size();
    const bool validated = history.epochs[0].held_out_accuracy.has_value();
    fmt::print("{:>6}  {:>8}{}\n", "epoch", "loss", validated ? "  held-out accuracy" : "");
    for (std::size_t epoch = 1; epoch <= epochs; ++epoch) {
        if ((epochs - epoch) % ((epochs + 9) / 10) == 0 || epoch == history.kept_epoch) {
            const EpochScore& score = history.epochs[epoch - 1];
            fmt::print("{:>6}  {:>8.4f}{}\n", epoch, score.loss,
                       validated ? fmt::format("  {:>17.4f}", *score.held_out_accuracy) : "");
        }
    }
}

class TrainCommand : public Command {
public:
    void declare(Parameters& parameters) override {
        Parameters keys;
        job_.declare(keys);
        for (const Parameter& key : keys.all()) {
            Parameter& option = parameters.remark(key.name, key.meaning);
            option = key;
            option.name.insert(0, "--");
            std::ranges::replace(option.name, '_', '-');
        }
        for (const auto& step : keys.steps()) {
            parameters.then(step);
        }
        parameters.add("--plugin", plugins_, "A plug-in that the device file needs")
            .only_if([this] { return job_.device.has_value(); }, "--device is given");
        parameters.add("--threads", threads_, "0 is every core; the network is the same")
            .at_most(4096);
    }

    int run() override {
        for (const std::filesystem::path& plugin : plugins_) {
            load_plugin(absolute(plugin));
        }
        TrainingReport report;
        with_threads(threads_, [&] {
            ProgressLine line;
            report = train_network(job_, [&](auto stage, double done, std::size_t total) {
                line.show({stage, done, total});
            });
        });
        fmt::print("{}\n", report.description);
        print_history(report.history);
        fmt::print("Wrote epoch {} to {}\n", report.history.kept_epoch, job_.out.string());
        return 0;
    }

private:
    TrainingJob job_;
    std::vector<std::filesystem::path> plugins_;
    std::size_t threads_ = 0;
};

const Registration<TrainCommand> train_command(
    "train", "Train a dense network for coins, or fine-tune one under dropout");

}  // namespace
}  // namespace coinsim
