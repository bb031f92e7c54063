#include <algorithm>
#include <cmath>
#include <fstream>
#include <set>

#include <fmt/format.h>
#include <onnx/onnx_pb.h>

#include <coinsim/core/raw_values.hpp>
#include <coinsim/workloads/network/graph/onnx/model_file.hpp>

namespace coinsim::importer {
namespace {

namespace fs = std::filesystem;
using onnx::TensorProto;

onnx::ModelProto parse_model(const fs::path& file) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream || !fs::is_regular_file(file)) {
        throw InputError("cannot read the file; check its path");
    }
    onnx::ModelProto model;
    if (!model.ParseFromIstream(&stream) || model.graph().node().empty()) {
        throw InputError("this is not an ONNX network, or it is damaged; export it again");
    }
    return model;
}

RawType raw_type(const TensorProto& tensor) {
    static const std::map<int, RawType> types{
        {TensorProto::FLOAT, {'f', 4}},   {TensorProto::DOUBLE, {'f', 8}},
        {TensorProto::FLOAT16, {'f', 2}}, {TensorProto::INT64, {'i', 8}},
        {TensorProto::INT32, {'i', 4}},   {TensorProto::INT8, {'i', 1}},
        {TensorProto::UINT8, {'u', 1}},   {TensorProto::BOOL, {'b', 1}}};
    if (!types.contains(tensor.data_type())) {
        throw InputError("tensor \"{}\" has the element type {}; export the network in float32",
                         tensor.name(), tensor.data_type());
    }
    return types.at(tensor.data_type());
}

std::string external_entry(const TensorProto& tensor, const std::string& key) {
    for (const auto& entry : tensor.external_data()) {
        if (entry.key() == key) {
            return entry.value();
        }
    }
    return {};
}

/// A link may lead wherever the model's own file is kept, as in a download cache.
fs::path side_file(const TensorProto& tensor, const fs::path& model) {
    const fs::path location = external_entry(tensor, "location");
    const auto stays_inside = [](const fs::path& relative) {
        return !relative.empty() && relative.is_relative() && *relative.begin() != "..";
    };
    const fs::path folder = fs::canonical(fs::absolute(model).parent_path());
    std::error_code error;
    fs::path file = fs::weakly_canonical(folder / location, error);
    if (!stays_inside(location.lexically_normal()) ||
        !(stays_inside(file.lexically_relative(folder)) ||
          file.parent_path() == fs::canonical(model).parent_path())) {
        throw InputError("tensor \"{}\" is kept in \"{}\", which is outside the model's folder",
                         tensor.name(), location.string());
    }
    if (!fs::is_regular_file(file, error)) {
        throw InputError("its weights are kept in \"{}\"; copy that file beside it",
                         location.string());
    }
    return file;
}

std::vector<float> read_floats(const ByteReader& reader, const RawType& type, const Shape& shape) {
    Array array = read_raw_values(reader, type, shape);
    auto* floats = std::get_if<std::vector<float>>(&array.values);
    return floats != nullptr ? std::move(*floats) : values_as<float>(array);
}

/// The values of a tensor that keeps them in the list for their type.
std::vector<float> listed_values(const TensorProto& tensor) {
    if (tensor.data_type() == TensorProto::FLOAT16) {
        const std::vector<std::uint16_t> bits(tensor.int32_data().begin(),
                                              tensor.int32_data().end());
        const std::string_view bytes(reinterpret_cast<const char*>(bits.data()), 2 * bits.size());
        return read_floats(memory_reader(bytes, ""), {'f', 2, std::endian::native}, {bits.size()});
    }
    std::vector<float> values(tensor.float_data().begin(), tensor.float_data().end());
    values.insert(values.end(), tensor.double_data().begin(), tensor.double_data().end());
    values.insert(values.end(), tensor.int32_data().begin(), tensor.int32_data().end());
    values.insert(values.end(), tensor.int64_data().begin(), tensor.int64_data().end());
    return values;
}

Tensor read_tensor(const TensorProto& tensor, const fs::path& model) {
    const Shape shape(tensor.dims().begin(), tensor.dims().end());
    const std::size_t count = tensor_size(shape);
    const RawType type = raw_type(tensor);
    std::vector<float> values;
    if (tensor.data_location() == TensorProto::EXTERNAL) {
        const auto offset = std::strtoull(external_entry(tensor, "offset").c_str(), nullptr, 10);
        values = read_floats(file_reader(side_file(tensor, model), offset), type, shape);
    } else if (tensor.raw_data().size() == count * type.bytes) {
        values = read_floats(memory_reader(tensor.raw_data(), tensor.name()), type, shape);
    } else {
        values = listed_values(tensor);
    }
    if (values.size() != count) {
        throw InputError("tensor \"{}\" does not hold the {} values of its shape; export it again",
                         tensor.name(), shape_text(shape));
    }
    if (std::count_if(values.begin(), values.end(), [](float x) { return std::isnan(x); }) > 0) {
        throw InputError("tensor \"{}\" holds NaN; did the training diverge?", tensor.name());
    }
    return constant_tensor(shape, std::move(values), type.kind != 'f');
}

Tensor read_attribute(const onnx::AttributeProto& attribute, const fs::path& model) {
    if (attribute.has_t()) {
        return read_tensor(attribute.t(), model);
    }
    if (attribute.type() == onnx::AttributeProto::FLOAT || attribute.has_f()) {
        return constant_tensor({}, {attribute.f()});
    }
    if (attribute.type() == onnx::AttributeProto::INT || attribute.has_i()) {
        return constant_tensor({}, {static_cast<float>(attribute.i())}, true);
    }
    std::vector<float> values(attribute.floats().begin(), attribute.floats().end());
    values.insert(values.end(), attribute.ints().begin(), attribute.ints().end());
    return constant_tensor({values.size()}, values, attribute.floats().empty());
}

bool is_standard(const std::string& domain) {
    return domain.empty() || domain == "ai.onnx";
}

FileNode read_node(const onnx::NodeProto& node, const fs::path& model) {
    FileNode result{
        .name = node.name().empty() && !node.output().empty() ? node.output(0) : node.name(),
        .type = (is_standard(node.domain()) ? "" : node.domain() + '.') + node.op_type(),
        .inputs = {node.input().begin(), node.input().end()},
        .outputs = {node.output().begin(), node.output().end()}};
    for (const onnx::AttributeProto& attribute : node.attribute()) {
        if (attribute.has_s()) {
            result.texts[attribute.name()] = attribute.s();
        } else {
            result.numbers[attribute.name()] = read_attribute(attribute, model);
        }
    }
    return result;
}

void read_input(const onnx::ValueInfoProto& input, ModelFile& model) {
    model.input = input.name();
    const auto& axes = input.type().tensor_type().shape().dim();
    for (const auto& axis : axes) {
        const bool is_batch = model.input_shape.empty() && axes.size() > 1;
        if (is_batch) {
            model.batch = std::max<std::int64_t>(axis.dim_value(), 1);
        } else if (axis.dim_value() < 1) {
            throw InputError(
                "axis {} of the input \"{}\" has no fixed length; export the network "
                "with only the batch size left open",
                model.input_shape.size(), input.name());
        }
        model.input_shape.push_back(is_batch ? 1 : axis.dim_value());
    }
    if (axes.empty()) {
        throw InputError("the input \"{}\" has no shape; export the network with one",
                         input.name());
    }
    tensor_size(model.input_shape);
}

void read_ends(const onnx::GraphProto& graph, ModelFile& model) {
    std::vector<std::string> inputs;
    for (const onnx::ValueInfoProto& input : graph.input()) {
        if (!model.initializers.contains(input.name())) {
            inputs.push_back(input.name());
            if (inputs.size() == 1) {
                read_input(input, model);
            }
        }
    }
    if (inputs.size() != 1 || graph.output_size() != 1) {
        throw InputError(
            "the network has {} inputs ({:.200}) and {} outputs; export it with one of each",
            inputs.size(), fmt::to_string(fmt::join(inputs, ", ")), graph.output_size());
    }
    model.output = graph.output(0).name();
}

}  // namespace

ModelFile read_model_file(const fs::path& file) {
    onnx::ModelProto proto = parse_model(file);
    ModelFile model;
    for (const auto& set : proto.opset_import()) {
        model.opset = is_standard(set.domain()) ? set.version() : model.opset;
    }
    for (const auto& entry : proto.metadata_props()) {
        model.trained_for_coins |= entry.key() == "coinsim.trained_for_coins";
    }
    for (TensorProto& tensor : *proto.mutable_graph()->mutable_initializer()) {
        model.initializers[tensor.name()] = read_tensor(tensor, file);
        std::string().swap(*tensor.mutable_raw_data());
    }
    for (const onnx::NodeProto& node : proto.graph().node()) {
        model.nodes.push_back(read_node(node, file));
    }
    read_ends(proto.graph(), model);
    return model;
}

std::vector<fs::path> side_files(const fs::path& file) {
    const onnx::ModelProto proto = parse_model(file);
    std::set<fs::path> files;
    for (const TensorProto& tensor : proto.graph().initializer()) {
        if (tensor.data_location() == TensorProto::EXTERNAL) {
            files.insert(side_file(tensor, file));
        }
    }
    return {files.begin(), files.end()};
}

}  // namespace coinsim::importer
