#include <algorithm>
#include <cmath>

#include <coinsim/workloads/estimate.hpp>
#include <coinsim/workloads/network/uncertainty/confusion.hpp>
#include <coinsim/workloads/network/uncertainty/measures.hpp>
#include <coinsim/workloads/network/uncertainty/mistakes.hpp>
#include <coinsim/workloads/network/uncertainty/uncertainty.hpp>

namespace coinsim {
namespace {

std::vector<float> entropies_of(std::span<const Answer> answers) {
    std::vector<float> entropies(answers.size());
    std::ranges::transform(answers, entropies.begin(), &Answer::entropy);
    return entropies;
}

GradedEntropies grade_entropies(std::span<const Answer> answers,
                                std::span<const std::int32_t> labels) {
    GradedEntropies graded;
    for (std::size_t input = 0; input < labels.size(); ++input) {
        const Answer& answer = answers[input];
        (answer.first == labels[input] ? graded.right : graded.wrong).push_back(answer.entropy);
    }
    return graded;
}

Table entropy_table(const GradedEntropies& graded, std::span<const float> outside) {
    const EntropyHistogram right(graded.right);
    const EntropyHistogram wrong(graded.wrong);
    std::vector<double> means;
    for (std::size_t bin = 0; bin < entropy_bins; ++bin) {
        const double count = right.count[bin] + wrong.count[bin];
        means.push_back(count > 0 ? (right.sum[bin] + wrong.sum[bin]) / count : NAN);
    }
    const auto counts = [](const EntropyHistogram& histogram) {
        return std::vector<double>(histogram.count.begin(), histogram.count.end());
    };
    return {{{"mean_entropy", "", means},
             {"right", "", counts(right)},
             {"wrong", "", counts(wrong)},
             {"out_of_distribution", "", counts(EntropyHistogram(outside))}}};
}

/// An AUROC varies no more than a share of its smaller set would.
void add_auroc(Outcome& outcome, const char* name, std::span<const float> positives,
               const std::vector<float>& negatives, const char* meaning) {
    const std::optional<double> area = auroc(positives, negatives);
    const auto fewer = static_cast<double>(std::min(positives.size(), negatives.size()));
    add_estimate(outcome, {name, area, "", meaning},
                 area ? wilson_interval(*area * fewer, fewer) : Interval{});
}

}  // namespace

void add_uncertainty(Outcome& outcome, const ClassShares& shares,
                     std::span<const std::int32_t> labels, const ClassShares* out_of_distribution,
                     const DataSet& data, const Shape& input_shape) {
    const std::vector<Answer> answers = answers_of(shares);
    const GradedEntropies graded = grade_entropies(answers, labels);
    std::vector<float> outside;
    if (out_of_distribution != nullptr) {
        outside = entropies_of(answers_of(*out_of_distribution));
    }
    add_estimate(outcome,
                 {"uce", uncertainty_calibration_error(graded), "",
                  "Uncertainty calibration error: the mean gap between entropy and error rate"},
                 labels.empty() ? Interval{} : calibration_error_interval(graded));
    add_auroc(outcome, "error_auroc", graded.wrong, graded.right,
              "Chance that a wrong answer has more entropy than a right one");
    add_auroc(outcome, "ood_auroc", outside, entropies_of(answers),
              "Chance that an input of ood_data has more entropy than one of data");
    outcome.tables["entropy"] = entropy_table(graded, outside);
    outcome.tables["confusion"] = confusion_table(answers, labels);
    outcome.tables["mistakes"] = mistakes_table(shares, answers, labels, data, input_shape);
}

}  // namespace coinsim
