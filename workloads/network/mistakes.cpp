#include <algorithm>

#include <coinsim/core/parallel.hpp>
#include <coinsim/workloads/network/graph/evaluate.hpp>
#include <coinsim/workloads/network/mistakes.hpp>

namespace coinsim {
namespace {

std::ptrdiff_t best_class(std::span<const float> logits, std::span<const std::int32_t> classes) {
    if (classes.empty()) {
        return std::ranges::max_element(logits) - logits.begin();
    }
    return std::ranges::max_element(classes, {}, [&](std::int32_t i) { return logits[i]; }) -
           classes.begin();
}

}  // namespace

std::vector<std::size_t> find_mistakes(const Graph& graph, const DataSet& data,
                                       const std::function<void()>& keep_going) {
    constexpr std::size_t values_per_chunk = 1 << 20;
    const std::size_t width = element_count(graph.input_shape);
    const std::size_t chunk = std::max(values_per_chunk / width, 4 * thread_count());
    std::vector<float> values;
    std::vector<std::size_t> mistakes;
    for (std::size_t first = 0; first < data.size(); first += chunk) {
        keep_going();
        const std::size_t count = std::min(chunk, data.size() - first);
        values.resize(count * width);
        data.read(first, count, values);
        const std::vector<float> logits = evaluate(graph, values, count);
        const std::size_t outputs = logits.size() / count;
        for (std::size_t i = 0; i < count; ++i) {
            if (best_class({&logits[i * outputs], outputs}, data.classes()) !=
                data.labels()[first + i]) {
                mistakes.push_back(first + i);
            }
        }
    }
    return mistakes;
}

}  // namespace coinsim
