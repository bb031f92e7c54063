#include <algorithm>

#include <unistd.h>

#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/core/resolve.hpp>
#include <coinsim/workloads/network/graph/onnx_import.hpp>
#include <coinsim/workloads/network/training/dense_tail.hpp>
#include <coinsim/workloads/network/training/onnx_export.hpp>
#include <coinsim/workloads/network/training/train.hpp>

namespace coinsim {
namespace {

constexpr double most_trained_weights = 2.5e8;

/// Finds out before the work, and not after it.
void require_writable(const std::filesystem::path& file) {
    const std::filesystem::path folder = std::filesystem::absolute(file).parent_path();
    std::error_code error;
    create_directories(folder, error);
    if (error || is_directory(file, error) || access(folder.c_str(), W_OK) != 0) {
        throw InputError("{}: cannot write a file there; give --out another path", file.string());
    }
}

DataSet open_labelled(const TrainingJob& job, const Shape& input_shape) {
    DataSet data = open_data(job.data, Split::train, job.data_options, input_shape, job.limit);
    if (data.labels().empty()) {
        throw InputError("{}: training needs labels, and this data has none", job.data.string());
    }
    return data;
}

/// Grey images and tables are flat. Colour images keep their axes, which tell the channel order.
Shape new_input_shape(const Shape& stored) {
    const auto axes = std::ranges::count_if(stored, [](std::size_t length) { return length > 1; });
    return axes > 2 ? stored : Shape{element_count(stored)};
}

Widths new_widths(const TrainingJob& job, const Examples& examples) {
    Widths widths{examples.inputs.columns};
    widths.insert(widths.end(), job.hidden.begin(), job.hidden.end());
    widths.push_back(std::max<std::size_t>(std::ranges::max(examples.labels), 1) + 1);
    double weights = 0;
    for (std::size_t layer = 1; layer < widths.size(); ++layer) {
        weights += static_cast<double>(widths[layer - 1]) * widths[layer];
    }
    if (weights > most_trained_weights) {
        throw InputError(
            "a {} network has more than {:g} weights; lower --hidden, or check the labels",
            shape_text(widths), most_trained_weights);
    }
    return widths;
}

CoinResponse response_for(const TrainingJob& job) {
    if (!job.device) {
        return {};
    }
    Device device;
    resolve([&](Parameters& parameters) { device.declare(parameters); },
            Settings(read_json_object(*job.device), Origin::of_file(*job.device)))
        .require_all_used();
    // The default crossbar takes 8 cycles of 1 ns over each sample.
    const double interval_s = job.flip_interval_s.value_or(std::max(8e-9, device.period_s()));
    if (interval_s < device.period_s()) {
        throw InputError("--flip-interval-s is {:g}, but {} needs at least {:g}", interval_s,
                         job.device->string(), device.period_s());
    }
    return measure_response(device, interval_s, RandomStream(job.seed).child("device"));
}

DenseLearner new_learner(const TrainingJob& job, const Widths& widths,
                         const CoinResponse& response) {
    const RandomStream start = RandomStream(job.seed).child("start");
    if (job.recipe == Recipe::paper) {
        return paper_learner(widths, job.dropout_rate_in_use(), start);
    }
    return aware_learner(widths, response, static_cast<float>(job.coin_bonus), start);
}

std::string describe_training(const TrainingJob& job, const TrainedNetwork& trained,
                              const DataSet& data) {
    std::string widths = std::to_string(trained.network.layers[0].weights.rows);
    for (const DenseLayer& layer : trained.network.layers) {
        widths += fmt::format("-{}", layer.weights.columns);
    }
    const char* method = job.from         ? job.dropout == Dropout::neuron
                                                ? "fine-tuned under neuron dropout"
                                                : "fine-tuned under weight dropout"
                         : job.is_aware() ? "recipe aware"
                                          : "recipe paper";
    return fmt::format("Dense layers {}, {}, seed {}, on {} inputs of {} ({})", widths, method,
                       job.seed, data.size(), job.data.filename().string(), data.description());
}

std::function<void(double)> stage_of(const TrainingProgress& progress, std::string_view stage,
                                     std::size_t total) {
    return [&progress, stage, total](double share) { progress(stage, share * total, total); };
}

TrainingReport train_new(const TrainingJob& job, const TrainingProgress& progress) {
    const CoinResponse response = response_for(job);
    const Shape stored = prepared_shape(job.data, Split::train, job.data_options);
    const Graph graph{new_input_shape(stored)};
    const DataSet data = open_labelled(job, graph.input_shape);
    const EpochPlan plan = job.plan(data.size());
    Examples examples = load_examples(data, graph, 0, stage_of(progress, "Inputs", data.size()));
    examples.picture = picture_layout(stored);
    DenseLearner learner = new_learner(job, new_widths(job, examples), response);
    const TrainedNetwork trained = run_epochs(learner, examples, plan, RandomStream(job.seed),
                                              stage_of(progress, "Epochs", plan.epochs));
    const std::string description = describe_training(job, trained, data);
    write_file(job.out,
               dense_onnx(trained.network, graph.input_shape,
                          {{"coinsim.trained_for_coins", job.is_aware() ? "aware" : "paper"},
                           {"coinsim.training", description}}));
    return {description, trained.history};
}

TrainingReport fine_tune(const TrainingJob& job, const TrainingProgress& progress) {
    const Graph graph = import_onnx(*job.from);
    DenseTail tail = dense_tail(graph);
    if (tail.network.layers.empty()) {
        throw InputError(
            "{}: only dense layers at the end can be fine-tuned, and it ends in \"{}\"",
            job.from->string(), graph.nodes.back().name);
    }
    const Node& first = graph.nodes[tail.first_node];
    const DataSet data = open_labelled(job, graph.input_shape);
    data.check_classes(element_count(graph.nodes.back().shape));
    const EpochPlan plan = job.plan(data.size());
    const Examples examples =
        load_examples(data, graph, first.inputs[0], stage_of(progress, "Inputs", data.size()));
    DenseLearner learner = dropout_learner(std::move(tail.network), job.dropout,
                                           job.dropout_rate_in_use(), tail.first_dropped);
    const TrainedNetwork trained = run_epochs(learner, examples, plan, RandomStream(job.seed),
                                              stage_of(progress, "Epochs", plan.epochs));
    const std::string description = describe_training(job, trained, data);
    write_file(job.out, onnx_with_tail(*job.from, first.name, trained.network,
                                       {{"coinsim.training", description}}));
    return {description, trained.history};
}

}  // namespace

TrainingReport train_network(TrainingJob job, const TrainingProgress& progress) {
    if (std::error_code error; exists(job.data, error)) {
        job.data = absolute(job.data);  // Otherwise it is a data set's name.
    }
    require_writable(job.out);
    return job.from ? fine_tune(job, progress) : train_new(job, progress);
}

}  // namespace coinsim
