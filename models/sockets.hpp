// TLM-2.0 sockets for transactions that complete in one call, with their delay annotated.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include <systemc>
#include <tlm>

namespace coinsim {

/// Serves blocking and non-blocking transport with one handler, which adds its latency to the
/// delay.
class TargetSocket : public tlm::tlm_target_socket<>, private tlm::tlm_fw_transport_if<> {
public:
    using Handler = std::function<void(tlm::tlm_generic_payload&, sc_core::sc_time&)>;

    TargetSocket(const char* name, Handler handler);

private:
    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
    tlm::tlm_sync_enum nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override;
    bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& dmi) override;
    unsigned transport_dbg(tlm::tlm_generic_payload& payload) override;

    Handler handler_;
};

/// Carries a reference to a message on a generic payload.
template <class Message>
struct Carried : tlm::tlm_extension<Carried<Message>> {
    explicit Carried(Message& carried) : message(&carried) {}

    /// The message lives only as long as the call, so a copy of the payload does not get it.
    tlm::tlm_extension_base* clone() const override { return nullptr; }
    void copy_from(const tlm::tlm_extension_base& other) override {
        message = static_cast<const Carried&>(other).message;
    }
    void free() override {}

    Message* message;
};

/// Null if the payload carries no such message.
template <class Message>
Message* message_in(const tlm::tlm_generic_payload& payload) {
    const auto* carried = payload.get_extension<Carried<Message>>();
    return carried != nullptr ? carried->message : nullptr;
}

class InitiatorSocket : public tlm::tlm_initiator_socket<>, private tlm::tlm_bw_transport_if<> {
public:
    explicit InitiatorSocket(const char* name);

    /// Throws if the target does not complete the transaction with success.
    void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);

    /// Fills `data` with one TLM read.
    void read(std::span<std::uint8_t> data, sc_core::sc_time& delay);

    template <class Message>
    void send(Message& message, sc_core::sc_time& delay) {
        Carried<Message> carried(message);
        tlm::tlm_generic_payload payload;
        payload.set_extension(&carried);
        transport(payload, delay);
    }

private:
    tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override;
    void invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) override;
};

}  // namespace coinsim
