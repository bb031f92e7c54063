// The part of a network that no coin reaches, and that so runs once for each input.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include <coinsim/models/crossbar/plan.hpp>

namespace coinsim {

struct FrontEnd {
    explicit FrontEnd(const NetworkPlan& plan);

    /// For the output of each of its steps: which of the shared buffers holds it.
    std::map<std::size_t, std::size_t> buffer_of;
    /// The widths of the values that are read after it, among which may be the network's input.
    std::map<std::size_t, std::size_t> kept_widths;
};

}  // namespace coinsim
