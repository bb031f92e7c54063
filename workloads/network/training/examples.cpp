#include <algorithm>

#include <coinsim/core/error.hpp>
#include <coinsim/workloads/network/graph/evaluate.hpp>
#include <coinsim/workloads/network/training/examples.hpp>

namespace coinsim {
namespace {

constexpr std::size_t most_example_values = std::size_t{1} << 31;  // 8 GiB

std::vector<std::int32_t> labelled_outputs(const DataSet& data) {
    std::vector<std::int32_t> outputs(data.labels().begin(), data.labels().end());
    if (!data.classes().empty()) {
        for (std::int32_t& label : outputs) {
            label = data.classes()[label];
        }
    }
    return outputs;
}

}  // namespace

Examples load_examples(const DataSet& data, const Graph& graph, std::size_t value,
                       const std::function<void(double)>& progress) {
    const std::size_t width = element_count(value_shape(graph, value));
    if (data.size() > most_example_values / width) {
        throw InputError("{} inputs of {} values need more than 8 GiB; add --limit {}", data.size(),
                         width, most_example_values / width);
    }
    Examples examples{{}, labelled_outputs(data)};
    examples.inputs.resize(data.size(), width);
    const std::size_t input_size = element_count(graph.input_shape);
    const std::size_t run = std::max<std::size_t>((1U << 21) / input_size, 16);
    std::vector<float> inputs;
    for (std::size_t first = 0; first < data.size(); first += run) {
        const std::size_t count = std::min(run, data.size() - first);
        const std::span<float> rows = examples.inputs.row_range(first, count);
        if (value == 0) {
            data.read(first, count, rows);
        } else {
            inputs.resize(count * input_size);
            data.read(first, count, inputs);
            std::ranges::copy(evaluate_value(graph, value, inputs, count), rows.begin());
        }
        progress(static_cast<double>(first + count) / data.size());
    }
    return examples;
}

}  // namespace coinsim
