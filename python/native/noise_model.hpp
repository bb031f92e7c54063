// Lets a Python class stand in the registry as a noise model.
#pragma once

#include <nanobind/nanobind.h>

namespace coinsim::python {

/// Adds `Block` and `register_noise_model`.
void bind_noise_models(nanobind::module_& module);

}  // namespace coinsim::python
