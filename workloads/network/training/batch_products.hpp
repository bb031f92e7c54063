// The three matrix products of a dense layer in training. No bit of them depends on the threads.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include <coinsim/workloads/network/training/matrix.hpp>
#include <coinsim/workloads/network/training/sparse_kernel.hpp>

namespace coinsim {

/// Multiplies by a batch of inputs x, or by anything else that is zero wherever x is.
class BatchProducts {
public:
    void find_zeros(const Matrix& x);

    struct Factors {
        const Matrix& x;
        const Matrix& weights;
        Matrix& product;
    };

    /// Each product = x·weights, on all threads. They have one shape.
    void forward(std::initializer_list<Factors> products);
    /// The rows of xᵀ·slope from `first_row` on, as many as `gradient` has, on this thread.
    void weight_gradient(const Matrix& x, const Matrix& slope, std::size_t first_row,
                         Matrix& gradient);

private:
    void multiply(const MatrixView& a, NonZeroBits bits, const MatrixView& b,
                  std::span<float> product, std::size_t stride) const;

    std::vector<std::uint32_t> by_row_;
    std::vector<std::uint32_t> by_column_;
    bool sparse_ = false;
};

/// product = slope·weightsᵀ, on all threads.
void multiply_backward(const Matrix& slope, const Matrix& weights, Matrix& product);

}  // namespace coinsim
