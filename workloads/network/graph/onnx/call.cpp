#include <algorithm>

#include <coinsim/core/strided.hpp>
#include <coinsim/workloads/network/graph/onnx/call.hpp>

namespace coinsim::importer {
namespace {

/// Runs a kernel on each input in turn, with its constant operands filled in.
class StepOperation : public NodeOperation {
public:
    explicit StepOperation(Step step) : step_(std::move(step)) {}

    void apply(std::span<const std::span<const float>> inputs, std::size_t items,
               std::span<float> output) const override {
        std::vector<const float*> operands(step_.operands.size());
        const std::size_t size = element_count(step_.shape);
        for (std::size_t item = 0; item < items; ++item) {
            auto input = inputs.begin();
            std::transform(step_.operands.begin(), step_.operands.end(), operands.begin(),
                           [&](const Tensor& operand) {
                               return operand.constant ? operand.constant->data()
                                                       : (input++)->data() + item * operand.size();
                           });
            step_.kernel(operands, output.data() + item * size);
        }
    }

private:
    Step step_;
};

}  // namespace

const Tensor& Call::input(std::size_t index) const {
    if (!has_input(index)) {
        throw InputError("its input {} is missing", index);
    }
    return *inputs[index];
}

std::optional<Tensor> Call::setting(const std::string& name, std::size_t index) const {
    if (node.numbers.contains(name)) {
        return node.numbers.at(name);
    }
    return has_input(index) ? inputs[index] : std::nullopt;
}

Integers Call::integers(const std::string& name, const Integers& otherwise,
                        std::size_t index) const {
    const std::optional<Tensor> given = setting(name, index);
    return given ? given->integers() : otherwise;
}

std::int64_t Call::integer(const std::string& name, std::int64_t otherwise) const {
    const Integers given = integers(name, {});
    return given.empty() ? otherwise : given[0];
}

float Call::number(const std::string& name, float otherwise, std::size_t index) const {
    const std::optional<Tensor> given = setting(name, index);
    return given && !given->floats().empty() ? given->floats()[0] : otherwise;
}

std::string Call::text(const std::string& name, const std::string& otherwise) const {
    return node.texts.contains(name) ? node.texts.at(name) : otherwise;
}

Tensor Call::compute(const Step& step) const {
    Node added{.operation = std::make_shared<StepOperation>(step),
               .additions = step.additions,
               .multiplications = step.multiplications};
    for (const Tensor& operand : step.operands) {
        if (!operand.constant) {
            added.inputs.push_back(operand.value);
        }
    }
    if (!added.inputs.empty()) {
        return append(std::move(added), step.shape, step.order);
    }
    std::vector<float> values(tensor_size(step.shape));
    added.operation->apply({}, values.empty() ? 0 : 1, values);
    Tensor result = constant_tensor(step.shape, std::move(values), step.operands[0].is_integer);
    result.order = step.order;
    return result;
}

Tensor Call::append(Node added, const Shape& shape, const Axes& order) const {
    if (tensor_size(shape) == 0) {
        throw InputError("its result, of shape {}, is empty", shape_text(shape));
    }
    added.name = node.name;
    added.shape = permuted(shape, order);
    if (added.shape.size() > 1 && added.shape[0] == 1) {
        added.shape.erase(added.shape.begin());
    }
    graph.nodes.push_back(std::move(added));
    return {.shape = shape, .order = order, .value = graph.nodes.size()};
}

Node* Call::sole_source(const Tensor& tensor) const {
    const bool is_own = !tensor.constant && !tensor.is_shared && tensor.value > 0;
    return is_own ? &graph.nodes[tensor.value - 1] : nullptr;
}

Tensor Call::arranged(const Tensor& tensor, std::optional<Axes> order) const {
    Tensor view = tensor;
    view.order = order ? std::move(*order) : c_order(tensor.rank());
    if (view.strides() == tensor.strides()) {
        return view;
    }
    const auto kernel = [shape = permuted(tensor.shape, view.order),
                         strides = permuted(tensor.strides(), view.order)](auto from, float* to) {
        copy_strided(from[0], shape, strides, to);
    };
    return compute({{tensor}, tensor.shape, view.order, kernel});
}

}  // namespace coinsim::importer
