#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/cell_pipeline.hpp>
#include <coinsim/devices/probability_kernel.hpp>

namespace coinsim {
namespace {

void require_range(const RegistryEntry& entry, std::string_view quantity,
                   std::span<const float> values, float lowest) {
    const std::size_t bad = find_outside(values, lowest, 1);
    if (bad < values.size()) {
        throw InputError("the {} \"{}\"{} gave a {} of {}, but it must lie in [{}, 1]", entry.kind,
                         entry.name, entry.plugin.empty() ? "" : " of plug-in " + entry.plugin,
                         quantity, values[bad], lowest);
    }
}

}  // namespace

CellPipeline::CellPipeline(std::span<const Chosen<CellModel>> models, const Region& region,
                           double flip_interval_s, const RandomStream& stream,
                           std::vector<float> programmed)
    : region_(region),
      flip_interval_s_(flip_interval_s),
      fixed_{std::move(programmed), std::vector<float>(region.padded_cells())} {
    for (const Chosen<CellModel>& model : models) {
        Step step{model, stream.child(model.entry->kind).child(model.entry->name),
                  std::max(1.0, model->update_interval_s() / flip_interval_s),
                  std::vector<float>(model->state_per_cell() * region.padded_cells())};
        Cells cells = view(step, fixed_);
        model->start(cells);
        if (steps_.empty() && step.next_update() == no_update) {
            apply(step, fixed_);
        } else {
            steps_.push_back(std::move(step));
        }
    }
}

std::uint64_t CellPipeline::Step::next_update() const {
    const double flip = std::ceil(static_cast<double>(update + 1) * flips_per_update);
    return flip < 0x1p63 ? static_cast<std::uint64_t>(flip) : no_update;
}

std::uint64_t CellPipeline::next_update() const {
    std::uint64_t next = no_update;
    for (const Step& step : steps_) {
        next = std::min(next, step.next_update());
    }
    return next;
}

void CellPipeline::advance() {
    const std::uint64_t due = next_update();
    for (Step& step : steps_) {
        if (step.next_update() == due) {
            ++step.update;
            Cells cells = view(step, fixed_);
            step.model->advance(cells);
        }
    }
}

Chains CellPipeline::evaluate() {
    Chains chains = steps_.empty() ? std::move(fixed_) : Chains(fixed_);
    for (Step& step : steps_) {
        apply(step, chains);
    }
    if (find_outside(chains.correlation, 0, 0) == chains.correlation.size()) {
        chains.correlation = {};
    }
    return chains;
}

Cells CellPipeline::view(Step& step, Chains& chains) const {
    const double elapsed_s = step.update == 0 ? 0 : step.flips_per_update * flip_interval_s_;
    return {.probability = chains.probability,
            .correlation = chains.correlation,
            .state = step.state,
            .time_s = static_cast<double>(step.update) * elapsed_s,
            .elapsed_s = elapsed_s,
            .flip_interval_s = flip_interval_s_,
            .region = region_,
            .stream = step.stream,
            .update = step.update};
}

void CellPipeline::apply(Step& step, Chains& chains) const {
    Cells cells = view(step, chains);
    step.model->apply(cells);
    require_range(*step.model.entry, "probability", chains.probability, 0);
    require_range(*step.model.entry, "correlation", chains.correlation, -1);
}

}  // namespace coinsim
