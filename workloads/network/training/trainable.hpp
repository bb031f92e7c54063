// A matrix of values under training, with what its optimiser remembers.
#pragma once

#include <utility>

#include <coinsim/core/random_stream.hpp>
#include <coinsim/workloads/network/training/matrix.hpp>
#include <coinsim/workloads/network/training/update_kernel.hpp>

namespace coinsim {

enum class Optimiser { adam, momentum };

struct TrainingStep {
    std::size_t index = 0;
    float rate = 0;
    RandomStream noise;
};

class Trainable {
public:
    /// Only Adam keeps the values within `bounds`.
    Trainable(Matrix start, Optimiser optimiser, Bounds bounds = {})
        : matrix_(std::move(start)),
          optimiser_(optimiser),
          bounds_(bounds),
          mean_(matrix_.rows, matrix_.columns),
          mean_square_(optimiser == Optimiser::adam ? matrix_.rows : 0, matrix_.columns) {}

    const Matrix& matrix() const { return matrix_; }

    /// Moves the rows from `first_row` on. Threads may do so for different rows at once.
    void descend(std::span<const float> gradient, const TrainingStep& step,
                 std::size_t first_row = 0) {
        const std::size_t first = first_row * matrix_.columns;
        if (optimiser_ == Optimiser::adam) {
            adam_update(gradient, step.rate, step.index, bounds_, &mean_.values[first],
                        &mean_square_.values[first], &matrix_.values[first]);
        } else {
            momentum_update(gradient, step.rate, &mean_.values[first], &matrix_.values[first]);
        }
    }

private:
    Matrix matrix_;
    Optimiser optimiser_;
    Bounds bounds_;
    Matrix mean_;
    Matrix mean_square_;
};

}  // namespace coinsim
