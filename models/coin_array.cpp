#include <algorithm>

#include <coinsim/models/coin_array.hpp>

namespace coinsim {
namespace {

/// A device with no limit on its precision is charged for a bias of this width.
constexpr int unlimited_bias_bits = 16;

}  // namespace

CoinArray::CoinArray(const sc_core::sc_module_name& name, const Clock& clock, Device device,
                     ArrayShape shape)
    : Unit(name, clock),
      socket("socket", [this](auto& payload, auto& delay) { transport(payload, delay); }),
      device_(std::move(device)),
      shape_(shape) {
    add_probe("flips");
}

void CoinArray::program(std::span<const float> probability, const RandomStream& stream,
                        std::uint64_t interval_cycles) {
    interval_cycles_ = std::max(interval_cycles, period_cycles());
    field_.emplace(device_,
                   CoinProgram{shape_, probability, clock().seconds(interval_cycles_), stream});
}

void CoinArray::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    if (!field_) {
        payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
    } else if (const auto* loan = message_in<CoinLoan>(payload)) {
        array_flips_ += loan->use(*field_);
    } else if (!payload.is_read()) {
        payload.set_response_status(tlm::TLM_COMMAND_ERROR_RESPONSE);
    } else if (payload.get_byte_enable_ptr() != nullptr) {
        payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
    } else if (payload.get_data_length() % shape_.cells() != 0) {
        payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
    } else {
        read({payload.get_data_ptr(), payload.get_data_length()}, delay);
    }
    show("flips", static_cast<std::int64_t>(array_flips_), delay);
}

void CoinArray::read(std::span<std::uint8_t> bits, sc_core::sc_time& delay) {
    const std::uint64_t flips = bits.size() / shape_.cells();
    const std::uint64_t arrival = clock().now() + clock().cycles(delay);
    next_flip_ = std::max(next_flip_, arrival / interval_cycles_);
    field_->flip_all(next_flip_, bits);
    next_flip_ += flips;
    array_flips_ += flips;
    delay += clock().duration(std::max(next_flip_ * interval_cycles_, arrival) - arrival);
}

void CoinArray::account(Ledger& ledger) const {
    const auto cells = static_cast<double>(shape_.cells());
    const double bias_bits = device_.precision().bits.value_or(unlimited_bias_bits);
    for (const DeviceEvent& event : device_.events()) {
        ledger.charge("coins", event.name, event.price, event.per_flip * flips());
    }
    ledger.charge("bias", "program", "bias_program_j", bias_bits * cells);
    ledger.charge("bias", "hold", "bias_hold_j", bias_bits * flips());
    ledger.occupy("coins", "devices", "coin_area_m2", cells);
    ledger.occupy("bias", "storage", "sram_bit_area_m2", bias_bits * cells);
}

}  // namespace coinsim
