// Operators with weights: Gemm, MatMul and Conv.

#include <coinsim/core/matrix_product.hpp>
#include <coinsim/workloads/network/graph/onnx/arithmetic.hpp>
#include <coinsim/workloads/network/graph/onnx/sliding.hpp>

namespace coinsim::importer {
namespace {

std::shared_ptr<Affine> blank_affine(std::size_t rows, std::size_t columns) {
    return std::make_shared<Affine>(
        Affine{rows, columns, std::vector<float>(rows * columns), std::vector<float>(columns)});
}

Tensor swap_axes(Tensor matrix, bool wanted) {
    if (wanted && matrix.rank() == 2) {
        std::swap(matrix.shape[0], matrix.shape[1]);
        std::swap(matrix.order[0], matrix.order[1]);
    }
    return matrix;
}

/// x·weights along the last axis of x.
Tensor dense_layer(const Call& call, const Tensor& x, const Tensor& weights) {
    if (x.constant || !weights.constant) {
        throw InputError("only a product of values with constant weights, x·W, is supported");
    }
    if (weights.rank() != 2 || weights.size() == 0 || x.shape[x.axis(-1)] != weights.shape[0]) {
        throw InputError("weights of shape {} do not fit an input of shape {}",
                         shape_text(weights.shape), shape_text(x.shape));
    }
    const auto affine = blank_affine(weights.shape[0], weights.shape[1]);
    const Shape stored_shape = permuted(weights.shape, weights.order);
    const MatrixView stored(weights.floats(), stored_shape[0], stored_shape[1]);
    copy_matrix(weights.order[0] == 0 ? stored : stored.transposed(), affine->weights.data(),
                affine->columns);
    Node layer{.inputs = {call.arranged(x).value}, .affine = affine};
    if (const std::size_t uses = x.size() / affine->rows; uses > 1) {
        layer.window = Window{.x = {.length = uses, .positions = uses}, .channels = affine->rows};
    }
    Shape shape = x.shape;
    shape.back() = affine->columns;
    return call.append(std::move(layer), shape, c_order(shape.size()));
}

/// y = α·A·B + β·C
Tensor gemm(const Call& call) {
    const auto scaled = [&](const Tensor& tensor, const std::string& name) {
        const float factor = call.number(name, 1);
        return factor == 1
                   ? tensor
                   : combine(call, Arithmetic::multiply, tensor, constant_tensor({}, {factor}));
    };
    const Tensor product =
        dense_layer(call, swap_axes(call.input(0), call.integer("transA", 0) != 0),
                    swap_axes(call.input(1), call.integer("transB", 0) != 0));
    const Tensor y = scaled(product, "alpha");
    return call.has_input(2) ? combine(call, Arithmetic::add, y, scaled(call.input(2), "beta")) : y;
}

/// The file keeps a kernel as filter, channel, tap. A patch is in the order tap, channel.
std::shared_ptr<Affine> kernel_matrix(const Tensor& kernel) {
    const std::size_t filters = kernel.shape[0];
    const std::size_t depth = kernel.shape[1];
    auto affine = blank_affine(kernel.size() / filters, filters);
    const std::size_t taps = affine->rows / depth;
    const MatrixView stored = MatrixView(kernel.floats(), filters, affine->rows).transposed();
    for (std::size_t channel = 0; channel < depth; ++channel) {
        copy_matrix(stored.row_range(channel * taps, taps), &affine->weights[channel * filters],
                    depth * filters);
    }
    return affine;
}

Tensor convolution(const Call& call) {
    const Tensor& x = call.input(0);
    const Tensor kernel = call.arranged(call.input(1));
    const std::size_t groups = std::max<std::int64_t>(call.integer("group", 1), 1);
    if (kernel.rank() != x.rank() || kernel.rank() < 3 || kernel.size() == 0 ||
        kernel.shape[0] % groups != 0 || kernel.shape[1] * groups != x.shape[1]) {
        throw InputError("a kernel of shape {} in {} groups does not fit an input of shape {}",
                         shape_text(kernel.shape), groups, shape_text(x.shape));
    }
    Sliding sliding(call, Integers(kernel.shape.begin() + 2, kernel.shape.end()));
    sliding.window.groups = groups;
    const auto affine = kernel_matrix(kernel);
    if (call.has_input(2)) {
        affine->bias = call.input(2).floats();
    }
    if (affine->bias.size() != affine->columns) {
        throw InputError("it has {} filters and {} biases", affine->columns, affine->bias.size());
    }
    return call.append(
        {.inputs = {sliding.input.value}, .affine = affine, .window = sliding.window},
        sliding.result_shape(affine->columns), sliding.input.order);
}

}  // namespace

Operators layer_operators() {
    return {{"Gemm", gemm},
            {"MatMul",
             [](const Call& call) { return dense_layer(call, call.input(0), call.input(1)); }},
            {"Conv", convolution}};
}

}  // namespace coinsim::importer
