#include <algorithm>
#include <cmath>
#include <set>

#include <coinsim/workloads/network/graph/onnx/call.hpp>
#include <coinsim/workloads/network/graph/onnx_import.hpp>

namespace coinsim::importer {
namespace {

const Operators& all_operators() {
    static const Operators all = [] {
        Operators merged;
        for (Operators group : {activation_operators(), arithmetic_operators(), layer_operators(),
                                pooling_operators(), reduction_operators(), selection_operators(),
                                shape_operators()}) {
            merged.merge(group);
        }
        return merged;
    }();
    return all;
}

/// The node of one of these types that gives the tensor, if there is one.
const FileNode* source_of(const ModelFile& model, const std::string& tensor,
                          const std::set<std::string>& types) {
    const auto found = std::find_if(model.nodes.begin(), model.nodes.end(), [&](const auto& node) {
        return !node.outputs.empty() && node.outputs[0] == tensor && !node.inputs.empty();
    });
    return found != model.nodes.end() && types.contains(found->type) ? &*found : nullptr;
}

/// The tensor that goes into the closing softmax, or the output if there is none.
std::string logits_name(const ModelFile& model) {
    std::string name = model.output;
    for (int depth = 0; depth < 8; ++depth) {
        if (const FileNode* node = source_of(model, name, {"Softmax", "LogSoftmax"})) {
            return node->inputs[0];
        }
        // Some exporters spell it out, as exp(x) / Σ exp(x).
        if (const FileNode* ratio = source_of(model, name, {"Div"})) {
            const FileNode* power = source_of(model, ratio->inputs[0], {"Exp"});
            const FileNode* sum = source_of(model, ratio->inputs.back(), {"ReduceSum"});
            if (power != nullptr && sum != nullptr && sum->inputs[0] == ratio->inputs[0]) {
                return power->inputs[0];
            }
        }
        if (const FileNode* node = source_of(
                model, name, {"Identity", "Cast", "Reshape", "Flatten", "Squeeze", "Log"})) {
            name = node->inputs[0];
        }
    }
    return model.output;
}

class Importer {
public:
    explicit Importer(ModelFile model) : model_(std::move(model)), logits_(logits_name(model_)) {
        if (model_.opset < 7) {
            throw InputError("it uses ONNX opset {}; export it with 7 or later", model_.opset);
        }
        const Shape& shape = model_.input_shape;
        graph_.input_shape.assign(shape.begin() + (shape.size() > 1 ? 1 : 0), shape.end());
        graph_.trained_for_coins = model_.trained_for_coins;
        tensors_ = std::move(model_.initializers);
        tensors_[model_.input] = Tensor{}.viewed_as(shape);
    }

    Graph run() {
        count_readers();
        for (const FileNode& node : model_.nodes) {
            try {
                import_node(node);
            } catch (const InputError& error) {
                throw InputError("node \"{}\" ({}): {}", node.name, node.type, error.what());
            }
        }
        const FileNode end{.name = logits_};
        const Tensor logits = Call{model_, end, graph_}.arranged(tensor(logits_));
        if (logits.constant || logits.value == 0) {
            throw InputError("the network computes nothing from its input");
        }
        graph_.nodes.resize(logits.value);
        return std::move(graph_);
    }

private:
    /// Only tensors on which the logits depend get an entry. Shape reads no values.
    void count_readers() {
        readers_[logits_] = 1;
        for (std::size_t index = model_.nodes.size(); index-- > 0;) {
            const FileNode& node = model_.nodes[index];
            for (const std::string& output : node.outputs) {
                if (output.empty() || !readers_.contains(output)) {
                    continue;
                }
                for (const std::string& input : node.inputs) {
                    readers_[input] += node.type == "Shape" ? 0 : 1;
                }
            }
        }
    }

    const Tensor& tensor(const std::string& name) const {
        if (!tensors_.contains(name)) {
            throw InputError("no earlier node gives the tensor \"{}\"", name);
        }
        return tensors_.at(name);
    }

    void import_node(const FileNode& node) {
        for (std::size_t output = 0; output < node.outputs.size(); ++output) {
            const std::string& name = node.outputs[output];
            if (name.empty() || !readers_.contains(name)) {
                continue;
            }
            if (!all_operators().contains(node.type) || (output > 0 && node.type != "Split")) {
                throw InputError(
                    "this operator is not supported; docs/inputs.md lists those that are");
            }
            Call call{model_, node, graph_, {}, output};
            for (const std::string& input : node.inputs) {
                call.inputs.push_back(input.empty() ? std::optional<Tensor>() : tensor(input));
            }
            Tensor result = all_operators().at(node.type)(call);
            result.is_shared |= readers_.at(name) > 1;
            tensors_[name] = std::move(result);
        }
    }

    ModelFile model_;
    std::string logits_;
    Graph graph_;
    std::map<std::string, Tensor> tensors_;
    std::map<std::string, std::size_t> readers_;
};

void require_finite_weights(const Graph& graph) {
    const auto has_fault = [](const std::vector<float>& values) {
        return std::count_if(values.begin(), values.end(),
                             [](float value) { return !std::isfinite(value); }) > 0;
    };
    for (const Node& node : graph.nodes) {
        if (node.affine && (has_fault(node.affine->weights) || has_fault(node.affine->bias))) {
            throw InputError(
                "layer \"{}\" has a weight that is not finite; did the training diverge?",
                node.name);
        }
    }
}

template <class Read>
auto naming_file(const std::filesystem::path& file, Read read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError("{}: {}", file.string(), error.what());
    }
}

}  // namespace
}  // namespace coinsim::importer

namespace coinsim {

Graph import_onnx(const std::filesystem::path& file) {
    return importer::naming_file(file, [&] {
        Graph graph = importer::Importer(importer::read_model_file(file)).run();
        importer::require_finite_weights(graph);
        return graph;
    });
}

std::vector<std::filesystem::path> onnx_side_files(const std::filesystem::path& file) {
    return importer::naming_file(file, [&] { return importer::side_files(file); });
}

}  // namespace coinsim
