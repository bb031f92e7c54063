#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/core/integers.hpp>
#include <coinsim/workloads/network/training/training_job.hpp>

namespace coinsim {
namespace {

/// A small data set gets more epochs, so that the cycle of the rate has time to work.
constexpr std::size_t least_aware_steps = 2000;

struct RecipeDefaults {
    std::size_t epochs;
    std::size_t batch;
    double learning_rate;
    double dropout_rate;
    double held_out;
};

const RecipeDefaults& defaults_of(const TrainingJob& job) {
    static constexpr RecipeDefaults aware{40, 200, 0.03, 0, 0};
    static constexpr RecipeDefaults paper{200, 80, 0.001, 0.35, 0};
    static constexpr RecipeDefaults fine_tuning{30, 128, 0.01, 0.5, 0.1};
    return job.from ? fine_tuning : job.is_aware() ? aware : paper;
}

void declare_new_network(TrainingJob& job, Parameters& parameters) {
    const auto is_new = [&job] { return !job.from; };
    const auto is_aware = [&job] { return job.is_aware(); };
    parameters
        .choice("recipe", job.recipe, {"aware", "paper"},
                "aware learns through the coins' noise; paper is the published recipe")
        .only_if(is_new, "--from is absent");
    parameters.add("hidden", job.hidden, "The width of a hidden layer; repeat it for more layers")
        .at_least(1)
        .at_most(65536)
        .only_if(is_new, "--from is absent");
    parameters.add("device", job.device, "A device file to train for; without it, coins are ideal")
        .only_if(is_aware, "the recipe is aware");
    parameters
        .add("flip_interval_s", job.flip_interval_s,
             "Time between two flips of one cell; by default 8 ns, or the device's period")
        .unit("s")
        .at_least(1e-15)
        .at_most(1e6)
        .only_if([&job] { return job.device.has_value(); }, "--device is given");
    parameters
        .add("coin_bonus", job.coin_bonus,
             "Reward for undecided coins: more gives better uncertainty, and needs more samples")
        .at_least(0)
        .at_most(100)
        .only_if(is_aware, "the recipe is aware");
    parameters.add("shift", job.shift, "Chance that training moves a picture by one pixel")
        .at_least(0)
        .at_most(1)
        .only_if(is_aware, "the recipe is aware");
}

void declare_dropout(TrainingJob& job, Parameters& parameters) {
    parameters.add("from", job.from, "An ONNX network whose last dense layers are fine-tuned");
    parameters.choice("dropout", job.dropout, {"neuron", "weight"}, "What drops out in fine-tuning")
        .only_if([&job] { return job.from.has_value(); }, "--from is given");
    parameters
        .add("dropout_rate", job.dropout_rate, "By default 0.35 for paper, and 0.5 in fine-tuning")
        .at_least(0)
        .at_most(0.99)
        .only_if([&job] { return !job.is_aware(); }, "the recipe is paper, or --from is given");
}

void declare_epochs(TrainingJob& job, Parameters& parameters) {
    parameters
        .add("epochs", job.epochs, "By default 40 for aware, 200 for paper, 30 in fine-tuning")
        .at_least(1)
        .at_most(1e6);
    parameters.add("batch", job.batch, "By default 200 for aware, 80 for paper, 128 in fine-tuning")
        .at_least(2)
        .at_most(4096);
    parameters
        .add("learning_rate", job.learning_rate,
             "By default a peak of 0.03 for aware, 0.001 for paper, 0.01 in fine-tuning")
        .above(0)
        .at_most(10);
    parameters.choice(
        "schedule", job.schedule, {"auto", "constant", "one_cycle"},
        "Whether the rate holds, or rises and falls to 0; auto is one_cycle for aware alone");
    parameters
        .add("held_out", job.held_out,
             "Share of the data kept for validation; by default 0.1 in fine-tuning, else 0")
        .at_least(0)
        .at_most(0.9);
    parameters.add("seed", job.seed, "The same seed gives the same network");
}

}  // namespace

void TrainingJob::declare(Parameters& parameters) {
    parameters.add("data", data, "A data set's name or path; its training split is used")
        .or_name()
        .required();
    parameters.add("out", out, "The ONNX file to write").required();
    declare_new_network(*this, parameters);
    declare_dropout(*this, parameters);
    declare_epochs(*this, parameters);
    parameters.add("limit", limit, "Use only the first N inputs").at_least(2);
    data_options.declare(parameters);
}

EpochPlan TrainingJob::plan(std::size_t examples) const {
    const RecipeDefaults& defaults = defaults_of(*this);
    const double share = held_out.value_or(defaults.held_out);
    const auto kept_back = static_cast<std::size_t>(std::ceil(share * examples - 1e-6));
    if (examples < kept_back + 2) {
        throw InputError(
            "{}: training needs 2 inputs or more, and this leaves {}; give more data, or change "
            "--limit or --held-out",
            data.string(), examples - kept_back);
    }
    const std::size_t batch_size = batch.value_or(defaults.batch);
    const std::size_t least_epochs =
        is_aware() ? ceil_div(least_aware_steps, ceil_div(examples - kept_back, batch_size)) : 1;
    return {.epochs = epochs.value_or(std::max(defaults.epochs, least_epochs)),
            .batch = batch_size,
            .learning_rate = learning_rate.value_or(defaults.learning_rate),
            .one_cycle = schedule == RateSchedule::automatic ? is_aware()
                                                             : schedule == RateSchedule::one_cycle,
            .held_out = kept_back,
            .keeps_best_epoch = from.has_value(),
            .shift_chance = is_aware() ? shift : 0};
}

float TrainingJob::dropout_rate_in_use() const {
    return static_cast<float>(dropout_rate.value_or(defaults_of(*this).dropout_rate));
}

}  // namespace coinsim
