// Finds a chain's exact stationary law, by running its update on every outcome of its coins.
#pragma once

#include <functional>
#include <map>
#include <utility>
#include <vector>

#include <coinsim/models/mcmc/chain/coins.hpp>

namespace coinsim::mcmc {

/// Walks the tree of outcomes, one path for each run of the update.
class EnumeratedCoins : public Coins {
public:
    void words(int bits, std::span<std::uint32_t> out) override {
        for (std::uint32_t& word : out) {
            word = branch(1U << bits);
            probability_ /= 1U << bits;
        }
    }

    bool chance(double probability) override {
        if (probability <= 0 || probability >= 1) {
            return probability >= 1;
        }
        const bool success = branch(2) == 1;
        probability_ *= success ? probability : 1 - probability;
        return success;
    }

    double path_probability() const { return probability_; }

    /// False after the last path, when it starts over.
    bool next_path() {
        while (!path_.empty() && ++path_.back().first == path_.back().second) {
            path_.pop_back();
        }
        depth_ = 0;
        probability_ = 1;
        return !path_.empty();
    }

private:
    std::uint32_t branch(std::uint32_t options) {
        if (depth_ == path_.size()) {
            path_.emplace_back(0, options);
        }
        return path_[depth_++].first;
    }

    std::vector<std::pair<std::uint32_t, std::uint32_t>> path_;  ///< Choice, and of how many.
    std::size_t depth_ = 0;
    double probability_ = 1;
};

using TransitionMatrix = std::vector<std::vector<double>>;

/// The elimination of Grassmann, Taksar and Heyman, which never subtracts.
inline std::vector<double> stationary_law(TransitionMatrix p) {
    for (std::size_t last = p.size() - 1; last > 0; --last) {
        double leaving = 0;
        for (std::size_t j = 0; j < last; ++j) {
            leaving += p[last][j];
        }
        for (std::size_t i = 0; i < last; ++i) {
            p[i][last] /= leaving;
            for (std::size_t j = 0; j < last; ++j) {
                p[i][j] += p[i][last] * p[last][j];
            }
        }
    }
    std::vector<double> law(p.size());
    law[0] = 1;
    for (std::size_t j = 1; j < p.size(); ++j) {
        for (std::size_t i = 0; i < j; ++i) {
            law[j] += law[i] * p[i][j];
        }
    }
    return law;
}

/// Over the states that `first` can reach, of which there are at most `most`. Not normalised.
template <class State>
std::map<State, double> stationary_weights(const State& first, std::size_t most,
                                           EnumeratedCoins& coins,
                                           const std::function<State(const State&)>& update) {
    std::vector<State> states{first};
    std::map<State, std::size_t> numbers{{first, 0}};
    TransitionMatrix matrix;
    while (matrix.size() < states.size()) {
        const State from = states[matrix.size()];
        std::vector<double>& row = matrix.emplace_back(most);
        do {
            const auto [to, is_new] = numbers.try_emplace(update(from), states.size());
            if (is_new) {
                states.push_back(to->first);
            }
            row.at(to->second) += coins.path_probability();
        } while (coins.next_path());
    }
    const std::vector<double> law = stationary_law(std::move(matrix));
    std::map<State, double> weights;
    for (const auto& [state, number] : numbers) {
        weights[state] = law[number];
    }
    return weights;
}

}  // namespace coinsim::mcmc
