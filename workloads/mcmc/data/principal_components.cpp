#include <Eigen/Eigenvalues>

#include <coinsim/core/matrix_product.hpp>
#include <coinsim/workloads/mcmc/data/principal_components.hpp>

namespace coinsim::mcmc {

std::vector<double> principal_components(std::vector<float> rows, std::size_t columns,
                                         std::size_t count) {
    const std::size_t points = rows.size() / columns;
    const auto width = static_cast<Eigen::Index>(columns);
    Eigen::Map<Eigen::MatrixXf> by_column(rows.data(), width, static_cast<Eigen::Index>(points));
    by_column.colwise() -= by_column.rowwise().mean().eval();

    const MatrixView centred(rows, points, columns);
    Eigen::MatrixXf scatter(width, width);
    multiply(centred.transposed(), centred, {scatter.data(), columns * columns});
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(scatter);

    Eigen::MatrixXf axes =
        solver.eigenvectors().rightCols(static_cast<Eigen::Index>(count)).rowwise().reverse();
    for (auto axis : axes.colwise()) {
        axis *= axis.maxCoeff() >= -axis.minCoeff() ? 1.0F : -1.0F;
    }
    std::vector<float> scores(points * count);
    multiply(centred, MatrixView({axes.data(), count * columns}, count, columns).transposed(),
             scores);
    return {scores.begin(), scores.end()};
}

}  // namespace coinsim::mcmc
