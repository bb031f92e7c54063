#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include <coinsim/workloads/network/uncertainty/confusion.hpp>

namespace coinsim {
namespace {

struct ChoiceCounts {
    double first = 0;
    double second = 0;
};

using ClassPair = std::pair<std::int32_t, std::int32_t>;  ///< The label, then the choice.
using Confusion = std::map<ClassPair, ChoiceCounts>;

Confusion count_choices(std::span<const Answer> answers, std::span<const std::int32_t> labels) {
    Confusion confusion;
    for (std::size_t input = 0; input < labels.size(); ++input) {
        confusion[{labels[input], answers[input].first}].first += 1;
        if (const auto second = answers[input].second) {
            confusion[{labels[input], *second}].second += 1;
        }
    }
    return confusion;
}

std::set<std::int32_t> most_confused_classes(const Confusion& confusion) {
    std::vector<std::pair<ClassPair, ChoiceCounts>> pairs(confusion.begin(), confusion.end());
    std::ranges::stable_sort(pairs, std::greater(), [](const auto& entry) {
        return entry.first.first == entry.first.second ? 0 : entry.second.first;
    });
    std::set<std::int32_t> classes;
    for (const auto& [pair, counts] : pairs) {
        for (const std::int32_t member : {pair.first, pair.second}) {
            if (classes.size() < most_confusion_classes) {
                classes.insert(member);
            }
        }
    }
    return classes;
}

}  // namespace

Table confusion_table(std::span<const Answer> answers, std::span<const std::int32_t> labels) {
    const Confusion confusion = count_choices(answers, labels);
    const std::set<std::int32_t> shown = most_confused_classes(confusion);
    std::vector<double> label;
    std::vector<double> choice;
    std::vector<double> first;
    std::vector<double> second;
    for (const auto& [pair, counts] : confusion) {
        if (shown.contains(pair.first) && shown.contains(pair.second)) {
            label.push_back(pair.first);
            choice.push_back(pair.second);
            first.push_back(counts.first);
            second.push_back(counts.second);
        }
    }
    return {{{"label", "", label},
             {"choice", "", choice},
             {"first", "", first},
             {"second", "", second}}};
}

}  // namespace coinsim
