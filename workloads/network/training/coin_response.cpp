#include <algorithm>
#include <array>
#include <cmath>

#include <coinsim/core/parallel.hpp>
#include <coinsim/devices/coin_field.hpp>
#include <coinsim/workloads/network/training/coin_response.hpp>

namespace coinsim {
namespace {

constexpr std::size_t probe_steps = 32;  // Row r of a probe is set to r / 32.
constexpr std::size_t probe_columns = 64;
constexpr std::size_t probe_chips = 64;
constexpr std::size_t probe_flips = 32;
constexpr int response_steps = 1024;

/// Of the share of ones that each cell of a row gave.
struct ShareMoments {
    double mean = 0;
    double mean_square = 0;
};

using ProbeRows = std::array<ShareMoments, probe_steps + 1>;

ProbeRows probe_chip(const Device& device, double flip_interval_s, const RandomStream& stream) {
    const ArrayShape shape{probe_steps + 1, probe_columns};
    std::vector<float> probability(shape.cells());
    for (std::size_t row = 0; row < shape.rows; ++row) {
        std::fill_n(&probability[row * shape.columns], shape.columns,
                    static_cast<float>(row) / probe_steps);
    }
    std::vector<std::uint8_t> bits(probe_flips * shape.cells());
    CoinField(device, {shape, probability, flip_interval_s, stream}).flip_all(0, bits);
    ProbeRows rows{};
    for (std::size_t cell = 0; cell < shape.cells(); ++cell) {
        double share = 0;
        for (std::size_t flip = 0; flip < probe_flips; ++flip) {
            share += bits[flip * shape.cells() + cell] / double{probe_flips};
        }
        rows[cell / probe_columns].mean += share / probe_columns;
        rows[cell / probe_columns].mean_square += share * share / probe_columns;
    }
    return rows;
}

ProbeRows probe_device(const Device& device, double flip_interval_s, const RandomStream& stream) {
    std::vector<ProbeRows> chips(probe_chips);
    parallel_for(chips.size(), [&](std::size_t chip) {
        chips[chip] = probe_chip(device, flip_interval_s, stream.child(chip));
    });
    ProbeRows rows{};
    for (const ProbeRows& chip : chips) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            rows[row].mean += chip[row].mean / probe_chips;
            rows[row].mean_square += chip[row].mean_square / probe_chips;
        }
    }
    return rows;
}

float fresh_share_of(const ProbeRows& rows) {
    double independent = 0;
    double seen = 0;
    for (const ShareMoments& row : rows) {
        independent += row.mean * (1 - row.mean) / probe_flips;
        seen += row.mean_square - row.mean * row.mean;
    }
    return seen > independent ? static_cast<float>(independent / seen) : 1;
}

float signed_mean(const ProbeRows& rows, float weight) {
    const double position = std::abs(weight) * probe_steps;
    const std::size_t below = std::min(static_cast<std::size_t>(position), probe_steps - 1);
    const double mean = std::lerp(rows[below].mean, rows[below + 1].mean, position - below);
    return static_cast<float>(weight < 0 ? -mean : mean);
}

}  // namespace

float CoinResponse::rounded(float weight) const {
    if (precision.rounding == Rounding::stochastic) {
        return weight;
    }
    const float size =
        BiasPrecision{precision.bits, precision.rounding}.programmed(std::abs(weight), 0);
    return weight < 0 && size > 0 ? -size : size;
}

CoinResponse measure_response(const Device& device, double flip_interval_s,
                              const RandomStream& stream) {
    const ProbeRows rows = probe_device(device, flip_interval_s, stream);
    CoinResponse response{{}, fresh_share_of(rows), device.precision()};
    for (int step = -response_steps; step <= response_steps; ++step) {
        const float weight = static_cast<float>(step) / response_steps;
        response.mean.push_back(signed_mean(rows, response.rounded(weight)));
    }
    return response;
}

}  // namespace coinsim
