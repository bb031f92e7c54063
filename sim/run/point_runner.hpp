// Runs points in this process, and stores each with its outcome or its failure.
#pragma once

#include <functional>
#include <optional>

#include <coinsim/sim/store/store.hpp>
#include <coinsim/sim/study/planner.hpp>

namespace coinsim {

/// One row of a study.
struct Job {
    const PlannedPoint* point;
    std::uint64_t repeat;

    std::string name() const { return point_name(point->identity, repeat); }
};

/// It keeps the networks and data that it loads, for the next point.
class PointRunner {
public:
    PointRunner(const Study& study, Store store)
        : study_(&study), store_(std::move(store)), planner_(study, identities_, inputs_) {}
    PointRunner(const PointRunner&) = delete;
    PointRunner& operator=(const PointRunner&) = delete;

    const Study& study() const { return *study_; }
    const Store& store() const { return store_; }
    Planner& planner() { return planner_; }
    const Identities& identities() const { return identities_; }

    /// False if the point is no longer the one that was planned, as when an input has changed.
    /// Exceptions from `progress` and from the store reach the caller; the point's own do not.
    bool run(const Job& job, std::size_t threads, const std::function<void(double)>& progress,
             const std::optional<std::filesystem::path>& trace = {});

private:
    const Study* study_;
    Store store_;
    Identities identities_;
    InputCache inputs_;
    Planner planner_;
};

}  // namespace coinsim
