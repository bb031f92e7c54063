#include <algorithm>
#include <utility>

#include <coinsim/models/crossbar/input_buffer.hpp>

namespace coinsim {

constexpr std::size_t readable_past_end = 16;

InputBuffer::InputBuffer(const sc_core::sc_module_name& name, const Clock& clock,
                         InputBufferSetup setup)
    : PipelineStage(name, clock, {}),
      front_out("front_out"),
      front_in("front_in", [this](auto& payload, auto&) { keep(*message_in<Block>(payload)); }),
      setup_(std::move(setup)),
      held_(setup_.kept.size(), std::vector<float>(readable_past_end)) {}

void InputBuffer::process(Block& block) {
    const Schedule& schedule = setup_.schedule;
    if (block.end_input() > loaded_ && !schedule.interleaved()) {
        const std::size_t first_open = block.first_input / schedule.group * schedule.group;
        for (std::size_t i = 0; i < held_.size(); ++i) {
            const auto finished =
                static_cast<std::ptrdiff_t>((first_open - first_held_) * setup_.kept[i].width);
            held_[i].erase(held_[i].begin(), held_[i].begin() + finished);
        }
        first_held_ = first_open;
    }
    load_through(block);
    for (std::size_t i = 0; i < held_.size(); ++i) {
        const std::size_t width = setup_.kept[i].width;
        block.tensors[setup_.kept[i].tensor] = {
            &held_[i][(block.first_input - first_held_) * width], width};
    }
}

void InputBuffer::retire(const Block& block) {
    load_through(block);  // A block that is only counted has not been processed.
}

void InputBuffer::load_through(const Block& block) {
    const std::size_t width = setup_.input_width;
    load_.count_only = block.count_only;
    load_.tensors.resize(block.tensors.size());
    for (; loaded_ < block.end_input(); loaded_ += load_.inputs) {
        load_.first_input = loaded_;
        load_.inputs = std::min(setup_.load_size, setup_.schedule.inputs - loaded_);
        if (!load_.count_only) {
            float* raw = raw_.reserve(load_.inputs * width);
            parallel_by_size(load_.inputs, width, [&](std::size_t begin, std::size_t end) {
                setup_.read(loaded_ + begin, end - begin,
                            {raw + begin * width, (end - begin) * width});
            });
            load_.tensors[0] = {raw, width};
        }
        sc_core::sc_time delay;
        front_out.send(load_, delay);
    }
}

void InputBuffer::keep(const Block& loaded) {
    for (std::size_t i = 0; i < held_.size() && !loaded.count_only; ++i) {
        const Tensor& tensor = loaded.tensors[setup_.kept[i].tensor];
        held_[i].insert(held_[i].end() - readable_past_end, tensor.values,
                        tensor.values + loaded.inputs * tensor.width);
    }
}

/// One open input stays in the row drivers' registers for all its samples. More must be fetched
/// for every item.
void InputBuffer::account(Ledger& ledger) const {
    double bits = 0;
    for (const auto& kept : setup_.kept) {
        bits += static_cast<double>(kept.width) * setup_.value_bits;
    }
    const auto open = static_cast<double>(setup_.schedule.open_inputs());
    const auto inputs = static_cast<double>(loaded_);
    ledger.charge_sram("buffers", "input write", open * bits, inputs * bits);
    ledger.charge_sram("buffers", "input read", open * bits, (open > 1 ? items() : inputs) * bits);
    ledger.occupy("buffers", "inputs", "sram_bit_area_m2", open * bits);
}

}  // namespace coinsim
