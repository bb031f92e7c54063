#include <algorithm>
#include <map>
#include <memory>

#include <coinsim/core/error.hpp>
#include <coinsim/models/crossbar/accelerator.hpp>
#include <coinsim/models/crossbar/block_shape.hpp>
#include <coinsim/models/crossbar/controller.hpp>
#include <coinsim/models/crossbar/digital_unit.hpp>
#include <coinsim/models/crossbar/front_end.hpp>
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
        : sc_module(name), job_(job), clock_(clock), front_end_(job.plan) {
        for (const auto& step : job.plan.steps) {
            std::visit([this](const auto& part) { add(part); }, step);
        }

        add_buffer();
        counter_ = std::make_unique<VoteCounter>("vote_counter", clock, job.schedule,
                                                 job.plan.output(), job.rules);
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
        const auto shared = front_end_.buffer_of.find(step.output);
        const bool is_front = shared != front_end_.buffer_of.end();
        digital_.push_back(std::make_unique<DigitalUnit>(
            name.c_str(), clock_, step, job_.design.digital_lanes,
            is_front ? front_buffers_[shared->second] : pipeline_buffers_[step.output]));
        (is_front ? front_ : pipeline_).push_back(digital_.back().get());
        tensors_ = std::max(tensors_, step.output + 1);
    }

    void add(const SampledLayer& layer) {
        const std::string name = fmt::format("layer_{}", layers_.size() + 1);
        layers_.push_back(std::make_unique<LayerModule>(name.c_str(), clock_,
                                                        Tiling{layer, job_.design}, job_.device,
                                                        job_.stream.child(layers_.size())));
        for (const auto& stage : layers_.back()->stages()) {
            pipeline_.push_back(stage.get());
        }
        tensors_ = std::max(tensors_, layer.output + 1);
    }

    void add_buffer() {
        constexpr double most_held_bytes = 8e9;
        InputBufferSetup setup{
            job_.schedule, job_.read, job_.plan.input_width, {}, job_.design.input_bits};
        double held_bytes = 0;
        for (const auto& [tensor, width] : front_end_.kept_widths) {
            setup.kept.push_back({tensor, width});
            held_bytes += static_cast<double>(job_.schedule.open_inputs() * width * sizeof(float));
        }
        if (held_bytes > most_held_bytes) {
            throw InputError(
                "this schedule keeps {} inputs open, which takes {:.0f} GB, and the limit is 8. "
                "Lower hardware.inputs_per_flip or workload.limit, or use samples_first.",
                job_.schedule.open_inputs(), held_bytes / 1e9);
        }
        setup.load_size =
            choose_load_size(LineTotals(front_).bytes_per_item + setup.input_width * sizeof(float));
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

    Extent block_shape() const {
        std::size_t slot_bytes = 1;
        for (const auto& layer : layers_) {
            slot_bytes += layer->bytes_per_slot(job_.schedule.fresh_coins());
        }
        return choose_block_shape(job_, {LineTotals(pipeline_).bytes_per_item, slot_bytes});
    }

    const AcceleratorJob& job_;
    Clock clock_;
    FrontEnd front_end_;
    std::map<std::size_t, Scratch<float>> front_buffers_;
    std::map<std::size_t, Scratch<float>> pipeline_buffers_;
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
