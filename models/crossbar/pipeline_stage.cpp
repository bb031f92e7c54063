#include <coinsim/models/crossbar/pipeline_stage.hpp>

namespace coinsim {

PipelineStage::PipelineStage(const sc_core::sc_module_name& name, const Clock& clock,
                             StageTiming timing)
    : Unit(name, clock),
      in("in",
         [this](auto& payload, auto& delay) { transport(*message_in<Block>(payload), delay); }),
      out("out"),
      timing_(timing) {
    add_probe("items_done");
}

void PipelineStage::transport(Block& block, sc_core::sc_time& delay) {
    arrival_ = delay;
    if (!block.count_only) {
        process(block);
    }
    delay += clock().duration(timing_.latency);
    out.send(block, delay);
    items_ += block.live_items();
    show_result("items_done", static_cast<std::int64_t>(items_));
    retire(block);
}

void PipelineStage::show_result(const std::string& probe, std::int64_t value) {
    if (traced()) {
        show(probe, value, arrival_ + clock().duration(timing_.latency));
    }
}

}  // namespace coinsim
