// A workload whose figures are known formulas of its keys, and which fails on request.
// The tests of the program load it as a plug-in.
#include <cmath>
#include <csignal>
#include <random>

#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/core/plugin.hpp>
#include <coinsim/workloads/workload.hpp>

namespace coinsim {
namespace {

/// accuracy = 0.95 − 0.4 / 2^bits − 0.1 x² − 0.1 y − 0.5 / samples, less 0.2 where bits is `dip`.
/// Each of bits × samples flips costs coin_write_j, and each sample one latch_j.
class ToyWorkload : public Workload {
public:
    void declare(Parameters& parameters) override {
        parameters.add("bits", bits_, "Precision").at_least(1).at_most(16);
        parameters.add("samples", samples_, "Samples").at_least(1);
        parameters.add("x", x_, "One imperfection").unit("V").at_least(-10).at_most(10);
        parameters.add("y", y_, "Another imperfection").at_least(0).at_most(10);
        parameters.add("dip", dips_, "Precisions that do badly");
        parameters.add("scatter", scatter_, "Standard deviation of accuracy between repeats");
        parameters.add("width", width_, "Half-width of each repeat's own interval");
        parameters.add("label", label_, "Any text");
        parameters.add("input", input_, "A file, whose length is a figure");
        parameters.choice("fault", fault_, {"none", "check", "input", "internal", "crash"},
                          "How the run goes wrong");
    }

    void check(const RunContext& /*context*/) const override {
        if (fault_ == Fault::check) {
            throw InputError("the toy refuses");
        }
    }

    Outcome run(const RunContext& context) const override {
        context.progress(0.5);
        go_wrong();
        std::mt19937_64 generator(context.stream.key()[0] + std::hash<double>()(x_ + 7 * y_) +
                                  bits_);
        const double accuracy = mean_accuracy() + scatter_ * std::normal_distribution()(generator);
        const double length = input_ ? static_cast<double>(read_file(*input_).size()) : 0;
        Outcome outcome{.figures = {{"accuracy", accuracy, "", "Share right", true},
                                    {"accuracy_low", accuracy - width_},
                                    {"accuracy_high", accuracy + width_},
                                    {"length", length},
                                    {"undefined", std::nullopt}},
                        .arrays = {{"votes", {{2}, std::vector<std::int32_t>{bits_, samples_}}}},
                        .preamble = {"A toy"}};
        outcome.tables["summary"] = {
            {{"name", "", std::vector{label_}}, {"mean", "", std::vector<double>{std::nan("")}}},
            true};
        const double flips = static_cast<double>(bits_) * samples_;
        Ledger ledger(context.hardware.technology);
        ledger.charge("coins", "write", "coin_write_j", flips);
        ledger.charge("latches", "hold", "latch_j", samples_);
        add_totals(outcome, {1, context.hardware.clock_hz, flips, 1}, ledger);
        return outcome;
    }

private:
    enum class Fault { none, check, input, internal, crash };

    double mean_accuracy() const {
        const auto dips = static_cast<double>(std::count(dips_.begin(), dips_.end(), bits_));
        return 0.95 - std::ldexp(0.4, -bits_) - 0.1 * x_ * x_ - 0.1 * y_ - 0.5 / samples_ -
               0.2 * dips;
    }

    void go_wrong() const {
        if (fault_ == Fault::input) {
            throw InputError("the toy met bad input");
        }
        if (fault_ == Fault::internal) {
            throw std::logic_error("the toy broke");
        }
        if (fault_ == Fault::crash) {
            std::raise(SIGKILL);
        }
    }

    int bits_ = 8;
    int samples_ = 1000;
    double x_ = 0;
    double y_ = 0;
    std::vector<int> dips_;
    double scatter_ = 0;
    double width_ = 0;
    std::string label_;
    std::optional<std::filesystem::path> input_;
    Fault fault_ = Fault::none;
};

const Registration<ToyWorkload> toy_workload("toy", "Figures from formulas, for tests");

}  // namespace
}  // namespace coinsim

COINSIM_PLUGIN
