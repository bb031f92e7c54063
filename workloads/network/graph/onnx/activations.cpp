// Operators that apply a function to each value.

#include <cmath>
#include <limits>
#include <numbers>

#include <coinsim/workloads/network/graph/channel_kernel.hpp>
#include <coinsim/workloads/network/graph/onnx/arithmetic.hpp>

namespace coinsim::importer {
namespace {

template <class Function>
Operators::mapped_type mapping(Function function) {
    return [function](const Call& call) { return map_values(call, call.input(0), function); };
}

Tensor ramp(const Call& call, Ramp shape) {
    return map_all(call, call.input(0), [shape](std::span<const float> values, float* results) {
        apply_ramp(shape, values, results);
    });
}

float soft_plus(float x) {
    return std::max(x, 0.0F) + std::log1p(std::exp(-std::abs(x)));
}

Tensor relu(const Call& call) {
    if (Node* source = call.sole_source(call.input(0))) {
        source->relu = true;
        return call.input(0);
    }
    return combine(call, Arithmetic::larger, call.input(0), constant_tensor({}, {0}));
}

Tensor clip(const Call& call) {
    const float low = call.number("min", std::numeric_limits<float>::lowest(), 1);
    const float high = call.number("max", std::numeric_limits<float>::max(), 2);
    return ramp(call, {1, 0, low, high});
}

Tensor leaky_relu(const Call& call) {
    const Tensor slope = constant_tensor({}, {call.number("alpha", 0.01F)});
    return combine(call, Arithmetic::leak, call.input(0), slope);
}

Tensor exponential_linear(const Call& call) {
    const bool is_scaled = call.node.type == "Selu";
    const float alpha = call.number("alpha", is_scaled ? 1.67326319F : 1);
    const float gamma = call.number("gamma", is_scaled ? 1.05070102F : 1);
    return map_values(call, call.input(0),
                      [=](float x) { return gamma * (x > 0 ? x : alpha * std::expm1(x)); });
}

Tensor hard_sigmoid(const Call& call) {
    return ramp(call, {call.number("alpha", 0.2F), call.number("beta", 0.5F), 0, 1});
}

Tensor gelu(const Call& call) {
    if (call.text("approximate", "none") == "tanh") {
        return map_values(call, call.input(0), [](float x) {
            const float slope = std::sqrt(2 / std::numbers::pi_v<float>);
            return x / 2 * (1 + std::tanh(slope * (x + 0.044715F * x * x * x)));
        });
    }
    return map_values(call, call.input(0), [](float x) {
        return x / 2 * (1 + std::erf(x / std::numbers::sqrt2_v<float>));
    });
}

/// Every tensor is held in float32, so a cast only rounds.
Tensor cast(const Call& call) {
    constexpr std::int64_t boolean = 9;
    const std::int64_t type = call.integer("to", 1);
    const bool to_float = call.has_input(1) ? !call.input(1).is_integer
                                            : type == 1 || type == 10 || type == 11 || type == 16;
    Tensor result = call.input(0);
    if (!to_float) {
        result = map_values(call, result, [type](float x) {
            return type == boolean ? static_cast<float>(x != 0) : std::trunc(x);
        });
    }
    result.is_integer = !to_float;
    return result;
}

}  // namespace

Operators activation_operators() {
    return {
        {"Relu", relu},
        {"Clip", clip},
        {"LeakyRelu", leaky_relu},
        {"Elu", exponential_linear},
        {"Selu", exponential_linear},
        {"HardSigmoid", hard_sigmoid},
        {"Gelu", gelu},
        {"Cast", cast},
        {"CastLike", cast},
        {"HardSwish",
         [](const Call& call) {
             return ramp(call, {1 / 6.0F, 0.5F, 0, 1, true});
         }},
        {"Sigmoid", [](const Call& call) { return map_all(call, call.input(0), apply_sigmoid); }},
        {"Tanh", mapping([](float x) { return std::tanh(x); })},
        {"Softplus", mapping(soft_plus)},
        {"Softsign", mapping([](float x) { return x / (1 + std::abs(x)); })},
        {"Mish", mapping([](float x) { return x * std::tanh(soft_plus(x)); })},
        {"Erf", mapping([](float x) { return std::erf(x); })},
        {"Exp", mapping([](float x) { return std::exp(x); })},
        {"Log", mapping([](float x) { return std::log(x); })},
        {"Sqrt", mapping([](float x) { return std::sqrt(x); })},
        {"Reciprocal", mapping([](float x) { return 1 / x; })},
        {"Neg", mapping([](float x) { return -x; })},
        {"Abs", mapping([](float x) { return std::abs(x); })},
        {"Floor", mapping([](float x) { return std::floor(x); })},
        {"Ceil", mapping([](float x) { return std::ceil(x); })},
    };
}

}  // namespace coinsim::importer
