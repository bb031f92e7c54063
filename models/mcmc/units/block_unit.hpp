// The base of the block's modules, which talk in whole cycles since time zero.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include <coinsim/models/mcmc/chain/coins.hpp>
#include <coinsim/models/sockets.hpp>
#include <coinsim/models/unit.hpp>

namespace coinsim::mcmc {

using Cycle = std::uint64_t;

/// Asks the coin supply for as many coins as `use` takes. The delay is the wait for them.
struct CoinDraw {
    std::function<void(Coins&)> use;
};

/// Something that serves requests in order, one at a time.
class Queue {
public:
    /// Returns the cycle at which a request that takes `cycles` is done.
    Cycle serve(Cycle arrival, std::uint64_t cycles) {
        return free_at_ = std::max(free_at_, arrival) + cycles;
    }

private:
    Cycle free_at_ = 0;
};

class BlockUnit : public Unit {
public:
    using Unit::Unit;

protected:
    /// Sends a message at `start`, and returns when the target was done with it.
    template <class Message>
    Cycle call(InitiatorSocket& socket, Message& message, Cycle start) const {
        sc_core::sc_time delay = delay_until(start);
        socket.send(message, delay);
        return cycle_after(delay);
    }

    Cycle draw_coins(InitiatorSocket& socket, Cycle start, std::function<void(Coins&)> use) const {
        CoinDraw draw{std::move(use)};
        return call(socket, draw, start);
    }

    /// A socket's handler. `serve` takes a message and its arrival, and returns when it is done.
    template <class Module, class Message>
    TargetSocket::Handler serving(Cycle (Module::*serve)(Message&, Cycle)) {
        return [this, serve](tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
            if (auto* message = message_in<Message>(payload)) {
                delay =
                    delay_until((static_cast<Module*>(this)->*serve)(*message, cycle_after(delay)));
            } else {
                payload.set_response_status(tlm::TLM_COMMAND_ERROR_RESPONSE);
            }
        };
    }

    void show_at(Cycle cycle, const char* probe, std::uint64_t value) {
        if (traced()) {
            show(probe, static_cast<std::int64_t>(value), delay_until(cycle));
        }
    }

    /// Shows `value` from `start` to `end`, and 0 afterwards.
    void show_between(Cycle start, Cycle end, const char* probe, std::uint64_t value) {
        show_at(start, probe, value);
        show_at(end, probe, 0);
    }

    sc_core::sc_time delay_until(Cycle cycle) const {
        return clock().duration(cycle - clock().now());
    }
    Cycle cycle_after(const sc_core::sc_time& delay) const {
        return clock().cycles(sc_core::sc_time_stamp() + delay);
    }
};

}  // namespace coinsim::mcmc
