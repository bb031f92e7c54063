// Lets Eigen work on a Matrix, element by element.
#pragma once

#include <Eigen/Core>

#include <coinsim/workloads/network/training/matrix.hpp>

namespace coinsim {

using Elements = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using RowElements = Eigen::Array<float, 1, Eigen::Dynamic>;

inline Eigen::Map<Elements> elements(Matrix& matrix) {
    return Eigen::Map<Elements>(matrix.values.data(), matrix.rows, matrix.columns);
}

inline Eigen::Map<const Elements> elements(const Matrix& matrix) {
    return Eigen::Map<const Elements>(matrix.values.data(), matrix.rows, matrix.columns);
}

}  // namespace coinsim
