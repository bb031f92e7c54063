#include <coinsim/devices/physics/macrospin_kernel.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/devices/physics/macrospin_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, spins_together>;
using Lane = hn::Vec<Floats>;

struct Triple {
    Lane x;
    Lane y;
    Lane z;
};

HWY_INLINE Triple cross(const Triple& a, const Triple& b) {
    return {hn::NegMulAdd(a.z, b.y, hn::Mul(a.y, b.z)), hn::NegMulAdd(a.x, b.z, hn::Mul(a.z, b.x)),
            hn::NegMulAdd(a.y, b.x, hn::Mul(a.x, b.y))};
}

/// a + scale × b
HWY_INLINE Triple plus_scaled(const Triple& a, float scale, const Triple& b) {
    const Lane factor = hn::Set(Floats(), scale);
    return {hn::MulAdd(factor, b.x, a.x), hn::MulAdd(factor, b.y, a.y),
            hn::MulAdd(factor, b.z, a.z)};
}

/// −dm/dt = m × (B + α² i z + α m × (B − i z)), with the anisotropy field mz z still to be added.
HWY_INLINE Triple torque(const Triple& m, const Triple& field, Lane current, float damping) {
    const Lane along_z = hn::Add(field.z, m.z);
    const Triple precessing{field.x, field.y,
                            hn::MulAdd(hn::Set(Floats(), damping * damping), current, along_z)};
    const Triple damped = cross(m, {field.x, field.y, hn::Sub(along_z, current)});
    return cross(m, plus_scaled(precessing, damping, damped));
}

HWY_INLINE Triple load_triple(const float* x, const float* y, const float* z) {
    return {hn::LoadU(Floats(), x), hn::LoadU(Floats(), y), hn::LoadU(Floats(), z)};
}

HWY_INLINE void step_lanes(const SpinStep step, const float* noise, Spins& spins, std::size_t i) {
    const Floats floats;
    const Triple field = plus_scaled(
        {hn::Set(floats, step.field_x), hn::Zero(floats), hn::Zero(floats)}, step.thermal_field,
        load_triple(noise, noise + spins_together, noise + 2 * spins_together));
    const Lane current = hn::LoadU(floats, &spins.current[i]);
    const Triple m = load_triple(&spins.x[i], &spins.y[i], &spins.z[i]);
    const Triple first = torque(m, field, current, step.damping);
    const Triple second =
        torque(plus_scaled(m, -step.time_step, first), field, current, step.damping);
    const Triple next = plus_scaled(m, -step.time_step / 2, plus_scaled(first, 1, second));
    const Lane length =
        hn::Sqrt(hn::MulAdd(next.x, next.x, hn::MulAdd(next.y, next.y, hn::Mul(next.z, next.z))));
    const Lane scale = hn::Div(hn::Set(floats, 1), length);
    hn::StoreU(hn::Mul(next.x, scale), floats, &spins.x[i]);
    hn::StoreU(hn::Mul(next.y, scale), floats, &spins.y[i]);
    hn::StoreU(hn::Mul(next.z, scale), floats, &spins.z[i]);
}

void take_heun_steps(const SpinStep& step, std::span<const float> gaussians, Spins& spins) {
    for (std::size_t first = 0; first < gaussians.size(); first += 3 * spins_together) {
        for (std::size_t i = 0; i < spins_together; i += hn::Lanes(Floats())) {
            step_lanes(step, &gaussians[first + i], spins, i);
        }
    }
}

}  // namespace coinsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim {

HWY_EXPORT(take_heun_steps);

void take_heun_steps(const SpinStep& step, std::span<const float> gaussians, Spins& spins) {
    HWY_DYNAMIC_DISPATCH(take_heun_steps)(step, gaussians, spins);
}

}  // namespace coinsim
#endif
