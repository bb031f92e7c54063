#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/flipping/cell_pipeline.hpp>
#include <coinsim/devices/probability_kernel.hpp>

namespace coinsim {
namespace {

void require_range(const RegistryEntry& entry, std::string_view quantity,
                   std::span<const float> values, float lowest) {
    const std::size_t bad = find_outside(values, lowest, 1);
    if (bad < values.size()) {
        throw InputError("{} gave a {} of {}, but it must lie in [{}, 1]", describe_model(entry),
                         quantity, values[bad], lowest);
    }
}

void apply_model(const Chosen<CellModel>& model, Cells cells, Chains& chains) {
    model->apply(cells);
    chains.kelvin = cells.kelvin;
    require_range(*model.entry, "probability", chains.probability, 0);
    require_range(*model.entry, "correlation", chains.correlation, -1);
}

}  // namespace

bool Chains::has_memory() const {
    return find_outside(correlation, 0, 0) < correlation.size();
}

bool acts_on_each_flip(const CellModel& model) {
    return model.update_interval_s() == CellModel::every_flip && model.state_per_cell() == 0;
}

void gather_rows(std::span<const float> from, std::size_t patch_cells,
                 std::span<const std::uint32_t> rows, std::vector<float>& to) {
    to.resize(from.size() / patch_cells * rows.size() * patch_width);
    float* next = to.data();
    for (std::size_t first = 0; first < from.size(); first += patch_cells) {
        for (const std::size_t row : rows) {
            std::memcpy(next, &from[first + row * patch_width], patch_width * sizeof(float));
            next += patch_width;
        }
    }
}

CellPipeline::CellPipeline(const Device& device, const Region& region, FlipTiming timing,
                           const RandomStream& stream, const RandomStream& shared_stream)
    : region_(region),
      timing_(timing),
      source_(&device.source()),
      kelvin_(device.nominal_kelvin()),
      all_rows_(region.rows) {
    std::iota(all_rows_.begin(), all_rows_.end(), 0);
    Chains fair = fresh_chains(std::vector<float>(region.padded_cells(), 0.5F));
    for (const Chosen<CellModel>& model : device.models()) {
        const RandomStream& parent = model->stage() == Stage::common_mode ? shared_stream : stream;
        const bool per_flip = acts_on_each_flip(*model);
        Step step{model, parent.child(model.entry->kind).child(model.entry->name),
                  per_flip ? CellModel::never
                           : std::max(1.0, model->update_interval_s() / timing.interval_s),
                  std::vector<float>(model->state_per_cell() * region.padded_cells())};
        Cells cells = view(step, fair);
        model->start(cells);
        if (first_per_flip_ == steps_.size() && !per_flip) {
            ++first_per_flip_;
            first_changing_ += first_changing_ == steps_.size() && step.next_update() == no_update;
        }
        steps_.push_back(std::move(step));
    }
}

Chains CellPipeline::respond(std::vector<float> programmed, double flip_interval_s, Stage last) {
    Chains chains = fresh_chains(std::move(programmed));
    for (Step& step : steps_) {
        if (step.model->stage() <= last && !acts_on_each_flip(*step.model)) {
            Cells cells = view(step, chains);
            cells.flip_interval_s = flip_interval_s;
            apply_model(step.model, cells, chains);
        }
    }
    return chains;
}

void CellPipeline::program(std::vector<float> programmed) {
    fixed_ = fresh_chains(std::move(programmed));
    for (Step& step : std::span(steps_).first(first_changing_)) {
        apply_model(step.model, view(step, fixed_), fixed_);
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
    Chains chains = first_changing_ == steps_.size() ? std::move(fixed_) : Chains(fixed_);
    for (std::size_t i = first_changing_; i < first_per_flip_; ++i) {
        apply_model(steps_[i].model, view(steps_[i], chains), chains);
    }
    return chains;
}

bool CellPipeline::sets_memory_at_each_flip() const {
    return std::ranges::any_of(steps_, [](const Step& step) {
        return step.model->stage() == Stage::chain && acts_on_each_flip(*step.model);
    });
}

void CellPipeline::finish(const Chains& evaluated, std::span<const std::uint32_t> rows,
                          std::uint64_t flip, Chains& finished) {
    const std::size_t patch_cells = region_.padded_cells();
    gather_rows(evaluated.probability, patch_cells, rows, finished.probability);
    gather_rows(evaluated.correlation, patch_cells, rows, finished.correlation);
    gather_rows(evaluated.dwell_factor, patch_cells, rows, finished.dwell_factor);
    finished.kelvin = evaluated.kelvin;
    thread_local std::vector<float> state;
    for (Step& step : std::span(steps_).subspan(first_per_flip_)) {
        gather_rows(step.state, patch_cells, rows, state);
        Cells cells = view(step, finished);
        cells.rows = rows;
        cells.state = state;
        if (acts_on_each_flip(*step.model)) {
            cells.update = flip;
            cells.elapsed_s = timing_.interval_s;
            cells.time_s = static_cast<double>(flip) * timing_.interval_s;
        }
        apply_model(step.model, cells, finished);
    }
}

Chains CellPipeline::fresh_chains(std::vector<float> programmed) const {
    const std::size_t cells = programmed.size();
    return {std::move(programmed), std::vector<float>(cells),
            std::vector<float>(source_->has_dwell_time() ? cells : 0, 1.0F), kelvin_};
}

Cells CellPipeline::view(Step& step, Chains& chains) const {
    const double elapsed_s = step.update == 0 ? 0 : step.flips_per_update * timing_.interval_s;
    return {.probability = chains.probability,
            .correlation = chains.correlation,
            .state = step.state,
            .dwell_factor = chains.dwell_factor,
            .time_s = static_cast<double>(step.update) * elapsed_s,
            .elapsed_s = elapsed_s,
            .flip_interval_s = timing_.raw_interval_s,
            .kelvin = chains.kelvin,
            .region = region_,
            .rows = all_rows_,
            .drive = source_->drive(),
            .stream = step.stream,
            .update = step.update};
}

}  // namespace coinsim
