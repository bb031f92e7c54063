// Puts a convolution on crossbars: one for each group, which meets every patch in turn.
#pragma once

#include <coinsim/core/window.hpp>
#include <coinsim/models/crossbar/plan.hpp>

namespace coinsim {

/// `kernel` holds the columns of all groups. Values that only these steps use are numbered from
/// `spare_value` on, which is raised past them.
void append_convolution(NetworkPlan& plan, SampledLayer kernel, const Window& window,
                        std::size_t& spare_value);

}  // namespace coinsim
