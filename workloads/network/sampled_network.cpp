// Samples a trained network on crossbars of coins, and scores its votes.
#include <numeric>

#include <coinsim/core/error.hpp>
#include <coinsim/workloads/network/accuracy.hpp>
#include <coinsim/workloads/network/calibration.hpp>
#include <coinsim/workloads/network/deterministic.hpp>
#include <coinsim/workloads/network/network_costs.hpp>
#include <coinsim/workloads/network/network_mapping.hpp>
#include <coinsim/workloads/network/uncertainty/uncertainty.hpp>
#include <coinsim/workloads/workload.hpp>

namespace coinsim {
namespace {

ClassShares class_shares(const Tally& tally) {
    ClassShares shares{tally.classes(), {}};
    shares.shares.reserve(tally.inputs() * tally.classes());
    for (std::size_t input = 0; input < tally.inputs(); ++input) {
        const std::span<const double> scores = tally.scores_of(input);
        const double total = std::accumulate(scores.begin(), scores.end(), 0.0);
        for (const double score : scores) {
            shares.shares.push_back(static_cast<float>(score / total));
        }
    }
    return shares;
}

class SampledNetwork : public Workload {
public:
    void declare(Parameters& parameters) override { options_.declare(parameters); }

    void declare_hardware(Parameters& parameters) override {
        design_.declare(parameters, [this] { return options_.is_sampled(); });
        parameters.then([this] { require_fresh_coins(); });
        parameters.then([this] { require_room_for_a_synapse(); });
    }

    bool uses_coins() const override { return options_.is_sampled(); }

    std::vector<std::filesystem::path> other_input_files(InputCache& cache) const override {
        return NetworkInputs(options_, cache).files();
    }

    void check(const RunContext& context) const override {
        constexpr std::size_t most_traced_items = 1'000'000;
        const NetworkInputs inputs(options_, context.inputs);
        map_network(inputs, options_, context.device);
        inputs.out_of_distribution();
        if (context.trace && inputs.data().size() * samples() > most_traced_items) {
            throw InputError(
                "--trace takes at most {} samples in all, and this run has {}. Lower "
                "workload.limit or workload.samples.",
                most_traced_items, inputs.data().size() * samples());
        }
    }

    Outcome run(const RunContext& context) const override {
        const NetworkInputs inputs(options_, context.inputs);
        const DataSet& data = inputs.data();
        NetworkPlan plan = map_network(inputs, options_, context.device);
        const AcceleratorJob job = job_for(data, plan, inputs, context);
        calibrate(plan, job, inputs);
        const AcceleratorRun run = run_accelerator(job);

        Outcome outcome;
        add_accuracy(outcome, run.tally, data.labels());
        add_deterministic(outcome, inputs, context);
        const std::optional<ClassShares> strangers =
            sample_out_of_distribution(plan, inputs, context);
        add_uncertainty(outcome, class_shares(run.tally), data.labels(),
                        strangers ? &*strangers : nullptr, data, inputs.graph().input_shape);
        add_network_costs(outcome, job, run);
        add_baselines(outcome, job, run, inputs.graph());
        outcome.arrays["votes"] = {{data.size(), run.tally.classes()}, run.tally.votes()};
        if (!options_.is_sampled()) {
            outcome.arrays["logits"] = {{data.size(), run.tally.classes()}, run.tally.logits()};
        }
        return outcome;
    }

private:
    std::size_t samples() const { return options_.is_sampled() ? options_.samples : 1; }
    bool stops_early() const {
        return options_.stop_confidence && options_.is_sampled() &&
               options_.combine == Combine::vote;
    }

    void require_room_for_a_synapse() const {
        if (options_.sampling == Sampling::synapse &&
            options_.coins_per_synapse > design_.tile_rows) {
            throw InputError(
                "workload.coins_per_synapse is {}, but the coins of a synapse share a column of "
                "one tile. Raise hardware.tile_rows from {}.",
                options_.coins_per_synapse, design_.tile_rows);
        }
    }

    void require_fresh_coins() const {
        if ((stops_early() || options_.flips_per_use()) && design_.inputs_per_flip != 1) {
            throw InputError(
                "workload.{} needs fresh coins for each input. Set hardware.inputs_per_flip to 1.",
                stops_early() ? "stop_confidence" : "kernel_sampling \"per_use\"");
        }
    }

    AcceleratorJob job_for(const DataSet& data, const NetworkPlan& plan,
                           const NetworkInputs& inputs, const RunContext& context) const {
        return {.plan = plan,
                .design = design_,
                .device = context.device,
                .hardware = context.hardware,
                .stream = context.stream,
                .schedule = options_.is_sampled() ? design_.schedule(data.size(), samples())
                                                  : Schedule{data.size()},
                .rules = VoteRules{inputs.outputs(), options_.combine,
                                   stops_early() ? options_.stop_confidence : std::nullopt,
                                   !options_.is_sampled()},
                .read = reader_of(data),
                .block = context.block,
                .trace = context.trace,
                .progress = context.progress};
    }

    /// The same chip runs them, but they are not part of the costs.
    std::optional<ClassShares> sample_out_of_distribution(const NetworkPlan& plan,
                                                          const NetworkInputs& inputs,
                                                          const RunContext& context) const {
        const std::optional<DataSet> data = inputs.out_of_distribution();
        if (!data) {
            return {};
        }
        AcceleratorJob job = job_for(*data, plan, inputs, context);
        job.trace.reset();
        job.progress = [&](double) { context.progress(1); };
        return class_shares(run_accelerator(job).tally);
    }

    void add_deterministic(Outcome& outcome, const NetworkInputs& inputs,
                           const RunContext& context) const {
        double float32 = outcome.figure("accuracy").value.value();
        std::optional<double> int8;
        if (options_.is_sampled()) {
            const auto found = inputs.from_data<DeterministicAccuracy>(
                "", [&] { return deterministic_accuracy(inputs, [&] { context.progress(1); }); });
            float32 = found->float32;
            int8 = found->int8;
        }
        outcome.figures.push_back(
            {"deterministic_accuracy", float32, "", "Accuracy in float32, with no coins"});
        outcome.figures.push_back(
            {"int8_accuracy", int8, "", "Accuracy of one deterministic int8 pass"});
        outcome.preamble = {"Preprocessing: " + inputs.data().description(),
                            fmt::format("Deterministic accuracy: {:.2f}% of {} inputs",
                                        100 * float32, inputs.data().size())};
    }

    NetworkOptions options_;
    CrossbarDesign design_;
};

const Registration<SampledNetwork> sampled_network(
    "sampled_network", "A trained network whose synapses, or dropout masks, are coins");

}  // namespace
}  // namespace coinsim
