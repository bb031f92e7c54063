#include <algorithm>

#include <fmt/core.h>

#include <coinsim/core/json_text.hpp>
#include <coinsim/sim/spec/break_even.hpp>
#include <coinsim/sim/spec/wording.hpp>

namespace coinsim::spec {
namespace {

constexpr std::size_t max_rivals = 8;

double energy_of(const Json& lines, const std::string& component = "") {
    double total = 0;
    for (const Json& line : lines) {
        total += component.empty() || line.at("component") == component
                     ? line.at("total").get<double>()
                     : 0;
    }
    return total;
}

/// The figure is a straight line in the energy of a flip: rest + flips × energy.
struct EnergyLine {
    double rest;
    double flips;

    Json against(const std::string& rival, double energy) const {
        return {{"against", rival},
                {"energy_j", energy},
                {"flip_energy_j", energy > rest ? Json((energy - rest) / flips) : Json()}};
    }
};

void add_to_answer(Json& answer, const Json& rivals, const std::string& figure, const Json& row) {
    const double total = energy_of(row.at("energy"));
    const double flips = row.at("figures").value("flips", 0.0);
    if (total <= 0 || flips <= 0) {
        return;
    }
    const double scale = answer["figures"][figure].get<double>() / total;  // Such as 1 / inputs.
    const double coins = energy_of(row.at("energy"), "coins");
    const EnergyLine line{scale * (total - coins), scale * flips};
    Json entries = Json::array();
    for (const auto& [name, energy] : rivals.items()) {
        if (name != values_in_line(answer["swept"])) {
            entries.push_back(line.against(name, energy));
        }
    }
    for (const auto& [name, lines] : row.at("baselines").items()) {
        entries.push_back(line.against("the " + name + " baseline", scale * energy_of(lines)));
    }
    answer["flip_energy_j"] = coins / flips;
    answer["break_even"] = std::move(entries);
}

void quote_break_even(Json& answer) {
    if (answer.value("break_even", Json()).empty()) {
        return;
    }
    Json& sheet = answer["data_sheet"];
    sheet.push_back(fmt::format("A flip takes {}. This design breaks even:",
                                quantity(answer["flip_energy_j"], "J")));
    for (const Json& entry : answer["break_even"]) {
        const Json& flip = entry.at("flip_energy_j");
        sheet.push_back(fmt::format("  with {} ({}) {}", plain_text(entry.at("against")),
                                    quantity(entry.at("energy_j"), "J"),
                                    flip.is_null() ? "never, even with free flips"
                                                   : "at " + quantity(flip, "J") + " a flip"));
    }
}

}  // namespace

void add_break_even(Json& answers, const std::string& figure, const Store& store) {
    const auto has_figure = [&](const Json& answer) {
        return answer.at("figures").contains(figure) && answer.at("figures").at(figure).is_number();
    };
    Json rivals = Json::object();
    for (const Json& answer : answers) {
        if (has_figure(answer) && rivals.size() < max_rivals) {
            rivals[values_in_line(answer.at("swept"))] = answer.at("figures").at(figure);
        }
    }
    for (Json& answer : answers) {
        const auto record = has_figure(answer) ? store.record(answer["point"]) : std::nullopt;
        if (record && record->at("legend").at("units").at(figure) == "J") {
            add_to_answer(answer, rivals, figure, record->at("row"));
        }
    }
    quote_break_even(answers[0]);
}

}  // namespace coinsim::spec
