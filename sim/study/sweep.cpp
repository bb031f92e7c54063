#include <algorithm>
#include <cmath>
#include <random>

#include <coinsim/core/error.hpp>
#include <coinsim/sim/study/hash.hpp>
#include <coinsim/sim/study/range.hpp>
#include <coinsim/sim/study/sweep.hpp>

namespace coinsim {
namespace {

/// Each key has its own generator, so more points or more keys leave the earlier draws alone.
std::vector<double> uniform_draws(std::uint64_t seed, const std::string& key, std::size_t count) {
    std::mt19937_64 generator(
        std::stoull(hash_text(fmt::format("{} {}", seed, key)).substr(0, 16), nullptr, 16));
    std::vector<double> draws(count);
    std::ranges::generate(draws, [&] { return static_cast<double>(generator() >> 11) * 0x1p-53; });
    return draws;
}

/// Maps a uniform number to a member of a list, or to a value in a range.
std::function<Json(double)> distribution(const Json& given, const std::string& place,
                                         bool is_integer) {
    if (given.is_array() || given.contains("steps") || given.contains("step")) {
        return [values = listed_values(given, place, is_integer)](double uniform) {
            return values[static_cast<std::size_t>(uniform * static_cast<double>(values.size()))];
        };
    }
    Range range = Range::read(given, place, is_integer);
    if (is_integer) {  // Rounding would give each end half the chance of the others.
        const double margin = std::copysign(0.4999, range.to - range.from);
        range.from -= margin;
        range.to += margin;
    }
    return [range](double uniform) { return range.at(uniform); };
}

}  // namespace

Sweep::Sweep(const Study& study, const Catalogue& catalogue)
    : place_(study.origin().name + ": sweep") {
    const Json sweep = study.section("sweep");
    const std::uint64_t repeats = study.keys().repeats;
    for (const auto& [key, given] : sweep.items()) {
        if (key != "together" && key != "random") {
            add(together(Json::object({{key, given}}), catalogue), repeats);
            continue;
        }
        for (const Json& group : given.is_array() ? given : Json::array({given})) {
            if (!group.is_object()) {
                throw InputError("{}: {} must map keys to their values, but it is {:.80}.", place_,
                                 key, group.dump());
            }
            add(key == "random" ? sampled(group, catalogue) : together(group, catalogue), repeats);
        }
    }
}

std::vector<std::string> Sweep::keys() const {
    std::vector<std::string> keys;
    for (const Axis& axis : axes_) {
        for (const Column& column : axis) {
            keys.push_back(column.key);
        }
    }
    return keys;
}

Json Sweep::values(std::size_t point) const {
    Json values = Json::object();
    std::size_t stride = size_;
    for (const Axis& axis : axes_) {
        const std::size_t length = axis.front().values.size();
        stride /= length;
        for (const Column& column : axis) {
            values[column.key] = column.values[point / stride % length];
        }
    }
    return values;
}

Sweep::Axis Sweep::together(const Json& group, const Catalogue& catalogue) const {
    Axis axis;
    for (const auto& [key, given] : group.items()) {
        axis.push_back(
            {key, listed_values(given, place_ + " of " + key, catalogue.is_integer(key))});
        if (axis.back().values.size() != axis.front().values.size()) {
            throw InputError(
                "{}: keys that move together need equally many values, but {} has {} and {} has "
                "{}.",
                place_, axis.front().key, axis.front().values.size(), key,
                axis.back().values.size());
        }
    }
    return axis;
}

Sweep::Axis Sweep::sampled(const Json& group, const Catalogue& catalogue) const {
    Json own = Json::object();
    Json varied = Json::object();
    for (const auto& [key, given] : group.items()) {
        (given.is_structured() ? varied : own)[key] = given;
    }
    std::size_t points = 0;
    std::uint64_t seed = 1;
    const auto declare = [&](Parameters& keys) {
        keys.add("points", points, "How many points to draw")
            .at_least(1)
            .at_most(max_rows)
            .required();
        keys.add("seed", seed, "Decides the draws");
    };
    resolve(declare, Settings(own, {place_ + ".random", {}})).require_all_used();
    if (points * varied.size() > 32 * max_rows) {
        throw InputError("{}: {} random points of {} keys are too many. Lower points.", place_,
                         points, varied.size());
    }
    Axis axis;
    for (const auto& [key, given] : varied.items()) {
        const auto draw = distribution(given, place_ + " of " + key, catalogue.is_integer(key));
        Column& column = axis.emplace_back(Column{key});
        for (const double uniform : uniform_draws(seed, key, points)) {
            column.values.push_back(draw(uniform));
        }
    }
    return axis;
}

void Sweep::add(Axis axis, std::uint64_t repeats) {
    if (axis.empty()) {
        return;
    }
    const std::vector<std::string> earlier = keys();
    for (const Column& column : axis) {
        if (std::ranges::count(earlier, column.key) > 0) {
            throw InputError("{}: {} is swept twice. Keep one.", place_, column.key);
        }
    }
    size_ *= axis.front().values.size();
    if (size_ * repeats > max_rows) {
        throw InputError(
            "{}: with {} there are {} points of {} repeats, and the limit is {} runs. Take fewer "
            "values, or a random sample.",
            place_, axis.front().key, size_, repeats, max_rows);
    }
    axes_.push_back(std::move(axis));
}

}  // namespace coinsim
