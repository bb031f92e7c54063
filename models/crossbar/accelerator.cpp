#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include <coinsim/core/error.hpp>
#include <coinsim/models/crossbar/accelerator.hpp>
#include <coinsim/models/crossbar/controller.hpp>
#include <coinsim/models/crossbar/digital_unit.hpp>
#include <coinsim/models/crossbar/input_buffer.hpp>
#include <coinsim/models/crossbar/layer_module.hpp>
#include <coinsim/models/crossbar/vote_counter.hpp>
#include <coinsim/models/simulation.hpp>

namespace coinsim {
namespace {

using Stages = std::vector<PipelineStage*>;

void bind_in_line(InitiatorSocket& first, const Stages& stages, TargetSocket& last) {
    InitiatorSocket* previous = &first;
    for (PipelineStage* stage : stages) {
        previous->bind(stage->in);
        previous = &stage->out;
    }
    previous->bind(last);
}

/// The timing and memory of stages that work one after another.
struct LineTotals {
    std::uint64_t latency = 0;
    std::uint64_t interval = 0;
    std::size_t bytes_per_item = 1;

    explicit LineTotals(const Stages& stages) {
        for (const PipelineStage* stage : stages) {
            latency += stage->timing().latency;
            interval = std::max(interval, stage->timing().initiation_interval);
            bytes_per_item += stage->bytes_per_item();
        }
    }
};

class Accelerator : public sc_core::sc_module {
public:
    Accelerator(const sc_core::sc_module_name& name, const Clock& clock, const AcceleratorJob& job)
        : sc_module(name), job_(job), clock_(clock), front_widths_{{0, job.plan.input_width}} {
        for (const auto& step : job.plan.steps) {
            std::visit([this](const auto& part) { add(part); }, step);
        }
        keep_if_from_front(last_output_);
        add_buffer();
        counter_ = std::make_unique<VoteCounter>("vote_counter", clock, job.schedule, last_output_,
                                                 job.rules);
        pipeline_.push_back(counter_.get());
        if (job.stops_from != nullptr) {
            counter_->stop_as_in(*job.stops_from);
        }
        timing_ = find_timing();
        counter_->set_samples_in_flight(LineTotals(pipeline_).latency / timing_.slot /
                                        (job.schedule.interleaved() ? job.schedule.groups() : 1));
        controller_ = std::make_unique<Controller>(
            "controller", clock,
            ControllerSetup{job.schedule, timing_, block_shape(), tensors_, !job.read,
                            counter_->stop_sample(), job.progress,
                            [this] { return stalled_cycles(); }});
        bind_in_line(controller_->out, pipeline_, controller_->done);
    }

    std::uint64_t slot_cycles() const { return timing_.slot; }

    AcceleratorRun run(Simulation& simulation) {
        const Schedule& schedule = job_.schedule;
        clock_.require_room(static_cast<double>(schedule.groups() * schedule.samples) *
                            static_cast<double>(timing_.slot));
        for (const auto& layer : layers_) {
            layer->program(timing_.slot);
        }
        const std::uint64_t cycles = simulation.run();
        AcceleratorRun run{counter_->take_tally(), simulation.account(job_.hardware.technology),
                           cycles, controller_->busy_cycles(), timing_.slot};
        for (const auto& layer : layers_) {
            const CoinArray& coins = layer->coins();
            run.flip_interval_cycles =
                std::min(run.flip_interval_cycles.value_or(timing_.slot), coins.interval_cycles());
            run.layers.push_back({static_cast<double>(coins.shape().cells()),
                                  static_cast<double>(coins.saturated_cells()), coins.flips(),
                                  layer->input_clipping(), layer->adc_clipping(),
                                  layer->calibrated_ranges()});
        }
        return run;
    }

private:
    /// The layers are trimmed side by side.
    std::uint64_t stalled_cycles() const {
        std::uint64_t cycles = 0;
        for (const auto& layer : layers_) {
            cycles = std::max(cycles, layer->coins().stalled_cycles());
        }
        return cycles;
    }

    void add(const DigitalStep& step) {
        const std::string name = fmt::format("digital_{}", digital_.size() + 1);
        digital_.push_back(
            std::make_unique<DigitalUnit>(name.c_str(), clock_, step, job_.design.digital_lanes));
        if (std::ranges::all_of(step.inputs,
                                [&](std::size_t input) { return front_widths_.contains(input); })) {
            front_widths_[step.output] = step.width;
            front_.push_back(digital_.back().get());
        } else {
            std::ranges::for_each(step.inputs,
                                  [this](std::size_t input) { keep_if_from_front(input); });
            pipeline_.push_back(digital_.back().get());
        }
        note_output(step.output);
    }

    void add(const SampledLayer& layer) {
        const std::string name = fmt::format("layer_{}", layers_.size() + 1);
        layers_.push_back(std::make_unique<LayerModule>(name.c_str(), clock_,
                                                        Tiling{layer, job_.design}, job_.device,
                                                        job_.stream.child(layers_.size())));
        for (const auto& stage : layers_.back()->stages()) {
            pipeline_.push_back(stage.get());
        }
        keep_if_from_front(layer.input);
        note_output(layer.output);
    }

    void note_output(std::size_t tensor) {
        last_output_ = tensor;
        tensors_ = std::max(tensors_, tensor + 1);
    }

    void keep_if_from_front(std::size_t tensor) {
        if (front_widths_.contains(tensor)) {
            kept_.insert(tensor);
        }
    }

    void add_buffer() {
        constexpr std::size_t load_bytes = 512 << 20;
        constexpr std::size_t most_inputs = 1024;
        constexpr double most_held_bytes = 8e9;
        InputBufferSetup setup{
            job_.schedule, job_.read, job_.plan.input_width, {}, job_.design.input_bits};
        double held_bytes = 0;
        for (const std::size_t tensor : kept_) {
            setup.kept.push_back({tensor, front_widths_[tensor]});
            held_bytes += static_cast<double>(job_.schedule.open_inputs() * front_widths_[tensor] *
                                              sizeof(float));
        }
        if (held_bytes > most_held_bytes) {
            throw InputError(
                "this schedule keeps {} inputs open, which takes {:.0f} GB, and the limit is 8. "
                "Lower hardware.inputs_per_flip or workload.limit, or use samples_first.",
                job_.schedule.open_inputs(), held_bytes / 1e9);
        }
        const std::size_t bytes =
            LineTotals(front_).bytes_per_item + setup.input_width * sizeof(float);
        setup.load_size = std::clamp<std::size_t>(load_bytes / bytes / 64, 8, most_inputs);
        buffer_ = std::make_unique<InputBuffer>("input_buffer", clock_, std::move(setup));
        bind_in_line(buffer_->front_out, front_, buffer_->front_in);
        pipeline_.insert(pipeline_.begin(), buffer_.get());
    }

    /// The front end fills the buffer before the first item, and then keeps pace with the samples.
    PipelineTiming find_timing() const {
        const Schedule& schedule = job_.schedule;
        const LineTotals front(front_);
        std::uint64_t first_flip = 0;
        std::uint64_t shortest_slot = job_.shortest_slot;
        for (const auto& layer : layers_) {
            first_flip = std::max(first_flip, layer->coins().period_cycles());
            shortest_slot = std::max(shortest_slot, layer->shortest_slot());
        }
        const bool refills = schedule.open_inputs() < schedule.inputs;
        const std::uint64_t interval =
            std::max(LineTotals(pipeline_).interval,
                     refills ? ceil_div(front.interval, schedule.samples) : 0);
        const std::uint64_t fill = front.latency + (schedule.open_inputs() - 1) * front.interval;
        return {std::max(first_flip, fill), interval,
                std::max(shortest_slot, schedule.group * interval)};
    }

    /// A block is large enough to share among threads, and small enough to stay in cache.
    Extent block_shape() const {
        constexpr std::size_t cache_bytes = 16 << 20;
        constexpr std::size_t most_bytes = 256 << 20;
        constexpr std::size_t samples_between_stops = 64;
        const Schedule& schedule = job_.schedule;
        std::size_t slot_bytes = 1;
        for (const auto& layer : layers_) {
            slot_bytes += layer->bytes_per_slot(schedule.fresh_coins());
        }
        const std::size_t item_bytes =
            LineTotals(pipeline_).bytes_per_item + (schedule.fresh_coins() ? slot_bytes : 0);
        std::size_t items = std::clamp<std::size_t>(cache_bytes / item_bytes, 16, 4096);
        if (job_.rules.stop_confidence && !schedule.interleaved() &&
            schedule.samples > samples_between_stops) {
            items = std::min(items, samples_between_stops);
        }
        items = std::min<std::size_t>(job_.block.value_or(job_.trace ? 1 : items),
                                      ceil_div(most_bytes, item_bytes));
        Extent shape = schedule.block_shape(items);
        if (!schedule.fresh_coins()) {
            shape.samples = std::min<std::size_t>(shape.samples, ceil_div(most_bytes, slot_bytes));
        }
        return shape;
    }

    const AcceleratorJob& job_;
    Clock clock_;
    std::map<std::size_t, std::size_t> front_widths_;  ///< Of the tensors that no coin reaches.
    std::set<std::size_t> kept_;                       ///< Those of them that the pipeline reads.
    std::size_t last_output_ = 0;
    std::size_t tensors_ = 1;
    std::vector<std::unique_ptr<DigitalUnit>> digital_;
    std::vector<std::unique_ptr<LayerModule>> layers_;
    std::unique_ptr<InputBuffer> buffer_;
    std::unique_ptr<VoteCounter> counter_;
    std::unique_ptr<Controller> controller_;
    Stages front_;
    Stages pipeline_;
    PipelineTiming timing_;
};

}  // namespace

AcceleratorRun run_accelerator(const AcceleratorJob& job) {
    Simulation simulation(job.hardware.clock_hz, job.trace);
    Accelerator accelerator("accelerator", simulation.clock(), job);
    return accelerator.run(simulation);
}

std::uint64_t slot_cycles_of(const AcceleratorJob& job) {
    const Simulation simulation(job.hardware.clock_hz);
    const Accelerator accelerator("accelerator", simulation.clock(), job);
    return accelerator.slot_cycles();
}

}  // namespace coinsim
