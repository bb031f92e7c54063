#include <algorithm>
#include <cmath>

#include <Eigen/Core>

#include <coinsim/workloads/network/scaling/covering_scales.hpp>

namespace coinsim {
namespace {

using Line = Eigen::ArrayXf;

/// Row scales cost a multiplication for each input, so they must remove this share of the noise.
constexpr double least_row_gain = 0.1;

Eigen::Map<const Line> as_line(std::span<const float> values) {
    return {values.data(), static_cast<Eigen::Index>(values.size())};
}

Eigen::Map<const Line> weights_of_row(const Affine& layer, std::size_t row) {
    return as_line(std::span(layer.weights).subspan(row * layer.columns, layer.columns));
}

/// Lifts the scales of empty rows or columns above zero.
Line above_zero(const Line& scales) {
    const float largest = scales.maxCoeff();
    return scales.max(largest > 1e-30F ? largest * 1e-6F : 1);
}

/// The problem is convex in the logarithms of the scales. Its corners are rounded by putting a
/// p-norm in place of each column's largest probability, and p is raised step by step.
class CoveringSearch {
public:
    CoveringSearch(const Affine& layer, std::span<const float> row_power)
        : layer_(layer),
          power_(above_zero(as_line(row_power) + 1e-3F * as_line(row_power).mean())),
          rows_(Line::Ones(layer.rows)) {
        power_ /= power_.maxCoeff();
        tighten_columns();
    }

    CoveringScales columns_alone() const { return {{}, {columns_.begin(), columns_.end()}}; }

    CoveringScales rows_and_columns() {
        tighten_rows();
        for (const int squarings : {1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5}) {
            balance_rows(squarings, balance_columns(squarings));
        }
        tighten_columns();
        tighten_rows();
        columns_ *= rows_.maxCoeff();
        rows_ /= rows_.maxCoeff();
        return {{rows_.begin(), rows_.end()}, {columns_.begin(), columns_.end()}};
    }

private:
    auto sizes(std::size_t row) const { return weights_of_row(layer_, row).abs(); }

    void tighten_columns() {
        Line largest = Line::Zero(layer_.columns);
        for (std::size_t row = 0; row < layer_.rows; ++row) {
            largest = largest.max(sizes(row) / rows_[row]);
        }
        columns_ = above_zero(largest);
    }

    void tighten_rows() {
        for (std::size_t row = 0; row < layer_.rows; ++row) {
            rows_[row] = (sizes(row) / columns_).maxCoeff();
        }
        rows_ = above_zero(rows_);
    }

    /// The row's probabilities to the power p = 2^squarings, kept within e^±40.
    const Line& raised(std::size_t row, int squarings) {
        const float limit = std::exp(std::ldexp(40.0F, -squarings));
        raised_ = (sizes(row) / (columns_ * rows_[row])).max(1 / limit).min(limit);
        for (int done = 0; done < squarings; ++done) {
            raised_ *= raised_;
        }
        return raised_;
    }

    /// Sets each column's p-norm to 1, and returns the noise of each.
    Line balance_columns(int squarings) {
        Line norms = Line::Zero(layer_.columns);
        Line noise = Line::Zero(layer_.columns);
        for (std::size_t row = 0; row < layer_.rows; ++row) {
            norms += raised(row, squarings);
            noise += power_[row] * rows_[row] * sizes(row);
        }
        columns_ = above_zero(columns_ * norms.pow(std::ldexp(1.0F, -squarings)));
        return noise * columns_;
    }

    /// At the optimum, a row's own noise equals its share in the norms of the noisy columns.
    void balance_rows(int squarings, const Line& noise) {
        const double exponent = 1 / (std::ldexp(1.0, squarings) + 1);
        for (std::size_t row = 0; row < layer_.rows; ++row) {
            const double own = power_[row] * rows_[row] * (sizes(row) * columns_).sum();
            const double share = (raised(row, squarings) * noise).sum();
            if (own > 0 && std::isnormal(share / own)) {
                rows_[row] *= static_cast<float>(std::pow(share / own, exponent));
            }
        }
        rows_ = above_zero(rows_);
    }

    const Affine& layer_;
    Line power_;
    Line rows_;
    Line columns_;
    Line raised_;
};

}  // namespace

double total_coin_variance(const Affine& layer, std::span<const float> row_power,
                           const CoveringScales& scales) {
    double total = 0;
    for (std::size_t row = 0; row < layer.rows; ++row) {
        const auto sizes = weights_of_row(layer, row).abs();
        const auto room = (scales.row(row) * as_line(scales.columns) - sizes).max(0);
        total += double{row_power[row]} * (sizes * room).sum();
    }
    return total;
}

CoveringScales covering_scales(const Affine& layer, std::span<const float> row_power) {
    CoveringSearch search(layer, row_power);
    const CoveringScales plain = search.columns_alone();
    const CoveringScales both = search.rows_and_columns();
    const bool rows_pay = total_coin_variance(layer, row_power, both) <
                          (1 - least_row_gain) * total_coin_variance(layer, row_power, plain);
    return rows_pay ? both : plain;
}

}  // namespace coinsim
