#include <algorithm>
#include <functional>
#include <numeric>

#include <fmt/core.h>

#include <coinsim/workloads/network/uncertainty/mistakes.hpp>
#include <coinsim/workloads/network/uncertainty/thumbnail.hpp>

namespace coinsim {
namespace {

constexpr std::size_t shown_mistakes = 8;
constexpr std::size_t shown_classes = 3;

std::vector<std::size_t> pick_mistakes(std::span<const Answer> answers,
                                       std::span<const std::int32_t> labels) {
    std::vector<std::size_t> wrong;
    for (std::size_t input = 0; input < labels.size(); ++input) {
        if (answers[input].first != labels[input]) {
            wrong.push_back(input);
        }
    }
    std::ranges::stable_sort(wrong, {}, [&](std::size_t input) { return answers[input].entropy; });
    if (wrong.size() > shown_mistakes) {
        for (std::size_t place = 0; place < shown_mistakes; ++place) {
            wrong[place] = wrong[place * (wrong.size() - 1) / (shown_mistakes - 1)];
        }
        wrong.resize(shown_mistakes);
    }
    return wrong;
}

std::string leading_votes(std::span<const float> shares, std::size_t label) {
    std::vector<std::size_t> order(shares.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t at) { return shares[at]; });
    std::string text;
    for (std::size_t place = 0; place < order.size(); ++place) {
        const std::size_t choice = order[place];
        if (choice == label || (place < shown_classes && shares[choice] > 0)) {
            text += fmt::format("{}{}:{:.3f}", text.empty() ? "" : " ", choice, shares[choice]);
        }
    }
    return text;
}

}  // namespace

Table mistakes_table(const ClassShares& shares, std::span<const Answer> answers,
                     std::span<const std::int32_t> labels, const DataSet& data,
                     const Shape& input_shape) {
    const std::vector<std::size_t> inputs = pick_mistakes(answers, labels);
    std::vector<double> label;
    std::vector<double> entropy;
    std::vector<std::string> picture;
    std::vector<std::string> votes;
    std::vector<float> values(element_count(input_shape));
    for (const std::size_t input : inputs) {
        data.read(input, 1, values);
        label.push_back(labels[input]);
        entropy.push_back(answers[input].entropy);
        picture.push_back(thumbnail(values, input_shape));
        votes.push_back(leading_votes(shares.of(input), labels[input]));
    }
    return {{{"input", "", std::vector<double>(inputs.begin(), inputs.end())},
             {"label", "", label},
             {"entropy", "", entropy},
             {"picture", "", picture},
             {"votes", "", votes}}};
}

}  // namespace coinsim
