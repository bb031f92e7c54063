#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <boost/random/uniform_int_distribution.hpp>

#include <coinsim/core/error.hpp>
#include <coinsim/core/integers.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/workloads/network/training/epochs.hpp>
#include <coinsim/workloads/network/training/shift.hpp>

namespace coinsim {
namespace {

/// Unlike std::shuffle, it gives the same order with every standard library.
void shuffle_examples(std::span<std::size_t> order, const RandomStream& stream) {
    RandomEngine engine(stream);
    for (std::size_t last = order.size(); last-- > 1;) {
        boost::random::uniform_int_distribution<std::size_t> pick(0, last);
        std::swap(order[last], order[pick(engine)]);
    }
}

/// The batch of at most `size` examples that starts at `order[first]`.
void gather_batch(const Examples& all, std::span<const std::size_t> order, std::size_t first,
                  std::size_t size, Examples& batch) {
    batch.labels.resize(std::min(size, order.size() - first));
    batch.inputs.resize(batch.labels.size(), all.inputs.columns);
    parallel_runs(batch.labels.size(), 32, [&](std::size_t begin, std::size_t end) {
        for (std::size_t item = begin; item < end; ++item) {
            const std::size_t example = order[first + item];
            batch.labels[item] = all.labels[example];
            std::ranges::copy(all.inputs.row_range(example, 1),
                              batch.inputs.row_range(item, 1).begin());
        }
    });
}

double accuracy_on(const DenseNetwork& network, const Examples& all,
                   std::span<const std::size_t> chosen) {
    constexpr std::size_t size = 256;
    Examples batch;
    double right = 0;
    for (std::size_t first = 0; first < chosen.size(); first += size) {
        gather_batch(all, chosen, first, size, batch);
        const Matrix logits = network.logits(batch.inputs);
        for (std::size_t item = 0; item < logits.rows; ++item) {
            const std::span<const float> row = logits.row_range(item, 1);
            right += std::ranges::max_element(row) - row.begin() == batch.labels[item] ? 1 : 0;
        }
    }
    return right / chosen.size();
}

/// Half a cosine up, over the first 30% of the steps, and half a cosine down.
double one_cycle_share(double done) {
    constexpr double peak = 0.3;
    const double from_peak = done < peak ? 1 - done / peak : (done - peak) / (1 - peak);
    const double floor = done < peak ? 0.04 : 0;
    return std::lerp(floor, 1.0, (1 + std::cos(std::numbers::pi * from_peak)) / 2);
}

class EpochRunner {
public:
    EpochRunner(const Examples& examples, const EpochPlan& plan, const RandomStream& stream)
        : examples_(examples), plan_(plan), stream_(stream), learned_(examples.labels.size()) {
        std::iota(learned_.begin(), learned_.end(), 0);
        shuffle_examples(learned_, RandomStream().child("held out"));
        held_out_.assign(learned_.end() - plan.held_out, learned_.end());
        learned_.resize(learned_.size() - plan.held_out);
    }

    /// Returns the mean loss.
    double learn_epoch(DenseLearner& learner, const std::function<void(double)>& progress) {
        shuffle_examples(learned_, stream_.child("order").child(step_));
        const double steps = plan_.epochs * ceil_div(learned_.size(), plan_.batch);
        double loss = 0;
        for (std::size_t first = 0; first < learned_.size(); first += plan_.batch) {
            gather_batch(examples_, learned_, first, plan_.batch, batch_);
            if (examples_.picture && plan_.shift_chance > 0) {
                shift_pictures(batch_.inputs, *examples_.picture, plan_.shift_chance,
                               stream_.child("shifts").child(step_));
            }
            const double share = plan_.one_cycle ? one_cycle_share(step_ / steps) : 1;
            const TrainingStep step{step_, static_cast<float>(plan_.learning_rate * share),
                                    stream_.child("noise").child(step_)};
            loss += learner.learn(batch_.inputs, batch_.labels, step) * batch_.labels.size();
            require_finite(loss);
            progress(++step_ / steps);
        }
        return loss / learned_.size();
    }

    void measure_centres(DenseLearner& learner) {
        constexpr std::size_t size = 1000;
        for (std::size_t first = 0; first < std::min(learned_.size(), 10 * size); first += size) {
            gather_batch(examples_, learned_, first, size, batch_);
            learner.measure_centres(batch_.inputs, {0, 0, stream_.child("centres").child(first)});
        }
    }

    std::optional<double> held_out_accuracy(const DenseLearner& learner) const {
        if (held_out_.empty()) {
            return std::nullopt;
        }
        return accuracy_on(learner.network(), examples_, held_out_);
    }

private:
    void require_finite(double loss) const {
        if (!std::isfinite(loss)) {
            throw InputError(
                "training diverged at step {} with a learning rate of {}. Lower --learning-rate, "
                "or bring the inputs near 1 with --input-scale.",
                step_ + 1, plan_.learning_rate);
        }
    }

    const Examples& examples_;
    EpochPlan plan_;
    RandomStream stream_;
    std::vector<std::size_t> learned_;
    std::vector<std::size_t> held_out_;
    Examples batch_;
    std::size_t step_ = 0;
};

}  // namespace

TrainedNetwork run_epochs(DenseLearner& learner, const Examples& examples, const EpochPlan& plan,
                          const RandomStream& stream, const std::function<void(double)>& progress) {
    EpochRunner runner(examples, plan, stream);
    TrainedNetwork kept;
    TrainingHistory& history = kept.history;
    std::optional<double> best;
    for (std::size_t epoch = 1; epoch <= plan.epochs; ++epoch) {
        const double loss = runner.learn_epoch(learner, progress);
        if (learner.has_centres() && (plan.held_out > 0 || epoch == plan.epochs)) {
            runner.measure_centres(learner);
        }
        const std::optional<double> accuracy = runner.held_out_accuracy(learner);
        history.epochs.push_back({loss, accuracy});
        if (plan.keeps_best_epoch && accuracy ? accuracy > best : epoch == plan.epochs) {
            best = accuracy;
            kept.network = learner.network();
            history.kept_epoch = epoch;
        }
    }
    return kept;
}

}  // namespace coinsim
