#include <cmath>
#include <functional>

#include <coinsim/workloads/network/graph/onnx/arithmetic.hpp>

namespace coinsim::importer {
namespace {

/// One loop of a walk over two operands.
struct PairLoop {
    std::size_t length;
    std::size_t a_stride;
    std::size_t b_stride;
};

/// Outermost first. Axes that follow on in both operands make one loop.
std::vector<PairLoop> pair_loops(const Step& step) {
    const Axes a = step.operands[0].strides();
    const Axes b = step.operands[1].strides();
    std::vector<PairLoop> loops{{1, 0, 0}};
    for (const std::size_t axis : step.order) {
        const std::size_t length = step.shape[axis];
        PairLoop& outer = loops.back();
        if (outer.a_stride == length * a[axis] && outer.b_stride == length * b[axis]) {
            outer = {outer.length * length, a[axis], b[axis]};
        } else if (length != 1) {
            loops.push_back({length, a[axis], b[axis]});
        }
    }
    return loops;
}

template <class Function>
float* walk_pair(std::span<const PairLoop> loops, const float* a, const float* b, float* to) {
    const PairLoop loop = loops[0];
    if (loops.size() > 1) {
        for (std::size_t i = 0; i < loop.length; ++i) {
            to = walk_pair<Function>(loops.subspan(1), a + i * loop.a_stride, b + i * loop.b_stride,
                                     to);
        }
        return to;
    }
    if (loop.a_stride == 1 && loop.b_stride == 1) {
        return std::transform(a, a + loop.length, b, to, Function());
    }
    for (std::size_t i = 0; i < loop.length; ++i) {
        to[i] = Function()(a[i * loop.a_stride], b[i * loop.b_stride]);
    }
    return to + loop.length;
}

template <class Function>
auto walker(Function /*function*/) {
    return &walk_pair<Function>;
}

auto pair_walker(Arithmetic kind) {
    switch (kind) {
        case Arithmetic::add:
            return walker(std::plus());
        case Arithmetic::subtract:
            return walker(std::minus());
        case Arithmetic::multiply:
            return walker(std::multiplies());
        case Arithmetic::divide:
            return walker(std::divides());
        case Arithmetic::power:
            return walker([](float a, float b) { return std::pow(a, b); });
        case Arithmetic::larger:
            return walker([](float a, float b) { return std::max(a, b); });
        case Arithmetic::smaller:
            return walker([](float a, float b) { return std::min(a, b); });
        case Arithmetic::equal:
            return walker(std::equal_to());
        default:
            return walker([](float x, float slope) { return x < 0 ? slope * x : x; });
    }
}

/// Whether the constant `b` has one value for all of `a`, or one for each column of its layer.
bool is_per_column(const Tensor& a, const Tensor& b, std::size_t columns) {
    const auto axis = std::find(b.shape.begin(), b.shape.end(), columns) - b.shape.begin();
    return b.size() == 1 || (b.size() == columns && axis < std::ssize(b.shape) &&
                             a.shape[axis] == columns && a.strides()[axis] == 1);
}

bool fold_into_layer(const Call& call, Arithmetic kind, const Tensor& a, const Tensor& b) {
    const Node* layer = call.sole_source(a);
    if (kind > Arithmetic::divide || layer == nullptr || !layer->affine || layer->relu ||
        !b.constant || !is_per_column(a, b, layer->affine->columns)) {
        return false;
    }
    if (kind >= Arithmetic::multiply && call.graph.trained_for_coins) {
        return false;  // Its weights are probabilities, and must keep their size.
    }
    // The importer made this layer, and no one else has seen it yet.
    Affine& affine = *std::const_pointer_cast<Affine>(layer->affine);
    const auto apply = [&](std::vector<float>& rows) {
        const std::vector<PairLoop> loops{{rows.size() / affine.columns, affine.columns, 0},
                                          {affine.columns, 1, b.size() == 1 ? 0U : 1U}};
        pair_walker(kind)(loops, rows.data(), b.constant->data(), rows.data());
    };
    apply(affine.bias);
    if (kind >= Arithmetic::multiply) {
        apply(affine.weights);
    }
    return true;
}

/// Takes any number of inputs, as Sum, Max and Min do.
Operators::mapped_type combining(Arithmetic kind) {
    return [kind](const Call& call) {
        Tensor result = call.input(0);
        for (std::size_t i = 1; i < call.inputs.size(); ++i) {
            result = combine(call, kind, result, call.input(i));
        }
        return result;
    };
}

Tensor quotient(const Call& call) {
    const Tensor exact = combine(call, Arithmetic::divide, call.input(0), call.input(1));
    return exact.is_integer ? map_values(call, exact, [](float x) { return std::trunc(x); })
                            : exact;
}

/// y = (x − mean) · scale / √(variance + ε) + bias, along axis 1.
Tensor batch_norm(const Call& call) {
    if (call.integer("training_mode", 0) != 0) {
        throw InputError("it is in training mode; call model.eval() before the export");
    }
    const Tensor& x = call.input(0);
    Shape shape(x.rank(), 1);
    shape[x.axis(1)] = x.shape[x.axis(1)];
    const auto statistic = [&](std::size_t index) {
        if (call.input(index).size() != shape[1]) {
            throw InputError("its input {} does not have {} values", index, shape[1]);
        }
        return call.input(index).floats();
    };
    std::vector<float> scale = statistic(1);
    std::vector<float> shift = statistic(2);
    const std::vector<float> mean = statistic(3);
    const std::vector<float> variance = statistic(4);
    for (std::size_t i = 0; i < scale.size(); ++i) {
        scale[i] /= std::sqrt(variance[i] + call.number("epsilon", 1e-5F));
        shift[i] -= mean[i] * scale[i];
    }
    const Tensor scaled = combine(call, Arithmetic::multiply, x, constant_tensor(shape, scale));
    return combine(call, Arithmetic::add, scaled, constant_tensor(shape, shift));
}

/// For the constants from which exporters work out shapes.
Tensor where(const Call& call) {
    call.input(0).floats();
    const Tensor unset = combine(call, Arithmetic::equal, call.input(0), constant_tensor({}, {0}));
    return combine(call, Arithmetic::add,
                   combine(call, Arithmetic::multiply, call.input(1), call.input(0)),
                   combine(call, Arithmetic::multiply, call.input(2), unset));
}

}  // namespace

Shape broadcast_shape(const Shape& a, const Shape& b) {
    Shape shape = a.size() >= b.size() ? a : b;
    const Shape& shorter = a.size() >= b.size() ? b : a;
    auto length = shape.end() - std::ssize(shorter);
    for (const std::size_t other : shorter) {
        if (*length != other && *length != 1 && other != 1) {
            throw InputError("the shapes {} and {} do not fit", shape_text(a), shape_text(b));
        }
        *length = other == 1 ? *length : other;
        ++length;
    }
    return shape;
}

Tensor combine(const Call& call, Arithmetic kind, Tensor a, Tensor b) {
    if (a.constant && !b.constant && (kind == Arithmetic::add || kind == Arithmetic::multiply)) {
        std::swap(a, b);
    }
    const Shape shape = broadcast_shape(a.shape, b.shape);
    a = a.with_rank(shape.size());
    b = b.with_rank(shape.size());
    if (fold_into_layer(call, kind, a, b)) {
        return a;
    }
    Step step{{a, b}, shape, a.size() >= b.size() ? a.order : b.order};
    step.kernel = [walk = pair_walker(kind), loops = pair_loops(step)](auto from, float* to) {
        walk(loops, from[0], from[1], to);
    };
    const bool multiplies =
        (kind >= Arithmetic::multiply && kind <= Arithmetic::power) || kind == Arithmetic::leak;
    (multiplies ? step.multiplications : step.additions) = tensor_size(shape);
    return call.compute(step);
}

Operators arithmetic_operators() {
    return {{"Add", combining(Arithmetic::add)},
            {"Sum", combining(Arithmetic::add)},
            {"Sub", combining(Arithmetic::subtract)},
            {"Mul", combining(Arithmetic::multiply)},
            {"Div", quotient},
            {"Pow", combining(Arithmetic::power)},
            {"Max", combining(Arithmetic::larger)},
            {"Min", combining(Arithmetic::smaller)},
            {"Equal", combining(Arithmetic::equal)},
            {"PRelu", combining(Arithmetic::leak)},
            {"BatchNormalization", batch_norm},
            {"Where", where}};
}

}  // namespace coinsim::importer
