#include <stdexcept>
#include <string>
#include <utility>

#include <coinsim/models/sockets.hpp>

namespace coinsim {

TargetSocket::TargetSocket(const char* name, Handler handler)
    : tlm_target_socket(name), handler_(std::move(handler)) {
    bind(static_cast<tlm::tlm_fw_transport_if<>&>(*this));
}

void TargetSocket::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
    handler_(payload, delay);
}

tlm::tlm_sync_enum TargetSocket::nb_transport_fw(tlm::tlm_generic_payload& payload,
                                                 tlm::tlm_phase& /*phase*/,
                                                 sc_core::sc_time& delay) {
    b_transport(payload, delay);
    return tlm::TLM_COMPLETED;
}

bool TargetSocket::get_direct_mem_ptr(tlm::tlm_generic_payload& /*payload*/,
                                      tlm::tlm_dmi& /*dmi*/) {
    return false;
}

unsigned TargetSocket::transport_dbg(tlm::tlm_generic_payload& /*payload*/) {
    return 0;
}

InitiatorSocket::InitiatorSocket(const char* name) : tlm_initiator_socket(name) {
    bind(static_cast<tlm::tlm_bw_transport_if<>&>(*this));
}

void InitiatorSocket::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    tlm::tlm_phase phase = tlm::BEGIN_REQ;
    if ((*this)->nb_transport_fw(payload, phase, delay) != tlm::TLM_COMPLETED ||
        !payload.is_response_ok()) {
        throw std::logic_error(std::string(name()) + ": " + payload.get_response_string());
    }
}

void InitiatorSocket::read(std::span<std::uint8_t> data, sc_core::sc_time& delay) {
    tlm::tlm_generic_payload payload;
    payload.set_read();
    payload.set_data_ptr(data.data());
    payload.set_data_length(data.size());
    payload.set_streaming_width(data.size());
    transport(payload, delay);
}

tlm::tlm_sync_enum InitiatorSocket::nb_transport_bw(tlm::tlm_generic_payload& /*payload*/,
                                                    tlm::tlm_phase& /*phase*/,
                                                    sc_core::sc_time& /*delay*/) {
    return tlm::TLM_COMPLETED;
}

void InitiatorSocket::invalidate_direct_mem_ptr(sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) {}

}  // namespace coinsim
