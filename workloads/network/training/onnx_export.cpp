#include <algorithm>
#include <set>

#include <onnx/onnx_pb.h>

#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/workloads/network/graph/onnx/model_file.hpp>
#include <coinsim/workloads/network/training/onnx_export.hpp>

namespace coinsim {
namespace {

/// Appends operators to a graph, each fed by the one before.
class OnnxChain {
public:
    OnnxChain(onnx::GraphProto& graph, std::string start, std::string prefix)
        : graph_(graph), end_(std::move(start)), prefix_(std::move(prefix)) {}

    void add(const std::string& type, const std::string& name,
             const std::vector<std::string>& constants = {}) {
        onnx::NodeProto& node = *graph_.add_node();
        node.set_op_type(type);
        node.set_name(prefix_ + name);
        node.add_input(end_);
        for (const std::string& constant : constants) {
            node.add_input(constant);
        }
        end_ = node.name() + ".output";
        node.add_output(end_);
    }

    void add_network(const DenseNetwork& network) {
        add("Flatten", "flatten");
        for (std::size_t index = 0; index < network.layers.size(); ++index) {
            const auto& [weights, bias, relu] = network.layers[index];
            const std::string name = fmt::format("dense{}", index + 1);
            add("Gemm", name,
                {constant(name + ".weights", {weights.rows, weights.columns}, weights.values),
                 constant(name + ".bias", {bias.columns}, bias.values)});
            if (relu) {
                add("Relu", name + ".relu");
            }
        }
        if (network.logit_scale != 1) {
            add("Mul", "temperature", {constant("logit_scale", {}, {&network.logit_scale, 1})});
        }
    }

    void end_as(const std::string& output) {
        graph_.mutable_node()->rbegin()->set_output(0, output);
    }

private:
    std::string constant(const std::string& name, const Shape& shape,
                         std::span<const float> values) {
        onnx::TensorProto& tensor = *graph_.add_initializer();
        tensor.set_name(prefix_ + name);
        tensor.set_data_type(onnx::TensorProto::FLOAT);
        tensor.mutable_dims()->Add(shape.begin(), shape.end());
        tensor.mutable_float_data()->Add(values.begin(), values.end());
        return tensor.name();
    }

    onnx::GraphProto& graph_;
    std::string end_;
    std::string prefix_;
};

void describe_batch(onnx::ValueInfoProto& value, const std::string& name, const Shape& shape) {
    value.set_name(name);
    auto& type = *value.mutable_type()->mutable_tensor_type();
    type.set_elem_type(onnx::TensorProto::FLOAT);
    type.mutable_shape()->add_dim()->set_dim_param("batch");
    for (const std::size_t length : shape) {
        type.mutable_shape()->add_dim()->set_dim_value(static_cast<std::int64_t>(length));
    }
}

template <class Field, class Unwanted>
void erase_entries(Field& field, Unwanted unwanted) {
    field.erase(std::remove_if(field.begin(), field.end(), unwanted), field.end());
}

/// Keeps only what the tensor `end` depends on.
void keep_sources_of(onnx::GraphProto& graph, const std::string& end) {
    std::set<std::string> needed{end};
    const auto is_unused = [&](const onnx::NodeProto& node) {
        return std::ranges::none_of(node.output(), [&](const std::string& name) {
            return !name.empty() && needed.contains(name);
        });
    };
    for (int index = graph.node_size(); index-- > 0;) {
        if (const onnx::NodeProto& node = graph.node(index); !is_unused(node)) {
            needed.insert(node.input().begin(), node.input().end());
        }
    }
    const auto is_unread = [&](const auto& tensor) { return !needed.contains(tensor.name()); };
    erase_entries(*graph.mutable_node(), is_unused);
    erase_entries(*graph.mutable_initializer(), is_unread);
    erase_entries(*graph.mutable_input(), is_unread);
    graph.clear_value_info();
}

void take_in_side_files(onnx::GraphProto& graph, const importer::ModelFile& source) {
    for (onnx::TensorProto& tensor : *graph.mutable_initializer()) {
        if (tensor.data_location() == onnx::TensorProto::EXTERNAL) {
            const std::vector<float>& values = source.initializers.at(tensor.name()).floats();
            if (tensor.data_type() == onnx::TensorProto::INT64) {
                tensor.mutable_int64_data()->Add(values.begin(), values.end());
            } else {
                tensor.mutable_float_data()->Add(values.begin(), values.end());
            }
            tensor.clear_data_location();
            tensor.clear_external_data();
        }
    }
}

std::string serialised(onnx::ModelProto& model, const OnnxMetadata& metadata) {
    model.set_producer_name("coinsim");
    model.clear_producer_version();
    erase_entries(*model.mutable_metadata_props(),
                  [](const auto& entry) { return entry.key().starts_with("coinsim."); });
    for (const auto& [key, value] : metadata) {
        auto& entry = *model.add_metadata_props();
        entry.set_key(key);
        entry.set_value(value);
    }
    if (model.ByteSizeLong() > INT32_MAX) {
        throw InputError("the network is larger than the 2 GiB that one ONNX file holds");
    }
    return model.SerializeAsString();
}

}  // namespace

std::string dense_onnx(const DenseNetwork& network, const Shape& input_shape,
                       const OnnxMetadata& metadata) {
    onnx::ModelProto model;
    model.set_ir_version(7);
    model.add_opset_import()->set_version(13);
    onnx::GraphProto& graph = *model.mutable_graph();
    graph.set_name("dense_network");
    describe_batch(*graph.add_input(), "input", input_shape);
    describe_batch(*graph.add_output(), "logits", {network.layers.back().bias.columns});
    OnnxChain chain(graph, "input", "");
    chain.add_network(network);
    chain.end_as("logits");
    return serialised(model, metadata);
}

std::string onnx_with_tail(const std::filesystem::path& file, const std::string& first_node,
                           const DenseNetwork& tail, const OnnxMetadata& metadata) {
    const importer::ModelFile source = importer::read_model_file(file);
    const auto cut = std::ranges::find(source.nodes, first_node, &importer::FileNode::name);
    onnx::ModelProto model;
    if (cut == source.nodes.end() || !model.ParseFromString(read_file(file))) {
        throw InputError("{}: the file changed during training; run it again", file.string());
    }
    onnx::GraphProto& graph = *model.mutable_graph();
    keep_sources_of(graph, cut->inputs[0]);
    take_in_side_files(graph, source);
    // Before version 4, every constant had to be listed among the inputs.
    model.set_ir_version(std::max<std::int64_t>(model.ir_version(), 4));
    OnnxChain chain(graph, cut->inputs[0], fmt::format("tuned{}.", graph.node_size()));
    chain.add_network(tail);
    for (auto node = cut; node != source.nodes.end(); ++node) {
        if (node->type == "Softmax" || node->type == "LogSoftmax") {
            chain.add(node->type, "softmax");
            break;
        }
    }
    chain.end_as(source.output);
    graph.clear_output();
    describe_batch(*graph.add_output(), source.output, {tail.layers.back().bias.columns});
    return serialised(model, metadata);
}

}  // namespace coinsim
