// Finds faulty values, and images that were saved as wider integers or already divided by 255.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace coinsim::data {

struct ValueSurvey {
    bool whole = true;                 ///< Whether all are whole numbers from 0 to 255.
    bool whole_over_255 = true;        ///< Whether all are such numbers divided by 255.
    double largest = 0;                ///< Of whole numbers.
    std::optional<std::size_t> fault;  ///< The place of the first that is absurd or not a number.

    std::optional<double> step() const {
        return whole ? 1 : whole_over_255 ? std::optional(1 / 255.0) : std::nullopt;
    }
    void merge(const ValueSurvey& other) {
        whole &= other.whole;
        whole_over_255 &= other.whole_over_255;
        largest = std::max(largest, other.largest);
    }
};

template <class T>
ValueSurvey survey_of(std::span<const T> values) {
    const auto is_in_steps = [&](double steps_per_unit) {
        return std::ranges::all_of(values, [&](T value) {
            const double steps = static_cast<double>(value) * steps_per_unit;
            return steps >= 0 && steps < 255.5 &&
                   std::abs(steps - static_cast<double>(std::lrint(steps))) <= 2e-7 * steps;
        });
    };
    ValueSurvey survey{is_in_steps(1), is_in_steps(255)};
    if (survey.whole) {
        survey.largest = static_cast<double>(std::ranges::max(values));
    } else if (!survey.whole_over_255) {
        const auto fault = std::ranges::find_if(
            values, [](T value) { return !(std::abs(static_cast<double>(value)) < 1e18); });
        if (fault != values.end()) {
            survey.fault = fault - values.begin();
        }
    }
    return survey;
}

}  // namespace coinsim::data
