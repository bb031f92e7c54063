// The `stt` coin with every write pulse integrated step by step. The Fokker-Planck curve serves
// only as the calibration that picks each cell's current.
#include <algorithm>
#include <cmath>
#include <vector>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/physics/macrospin.hpp>
#include <coinsim/devices/sources/stt.hpp>

namespace coinsim {
namespace {

class MacrospinFlipper : public Flipper {
public:
    MacrospinFlipper(const MacrospinPulse& pulse, const Drive& drive, const PatchSite& site)
        : pulse_(pulse), curve_(drive.curve(pulse.kelvin)), site_(site) {}

    void flip(const FlipRequest& request, std::span<const Toss> tosses) override {
        const std::size_t lines = request.flips * request.rows.size();
        const std::size_t pulses = lines * site_.region.columns;
        for (const Toss& toss : tosses) {
            std::fill_n(toss.coins, lines * patch_width, 0);
            for (std::size_t begin = 0; begin < pulses; begin += spins_together) {
                follow(request, toss, begin, std::min(begin + spins_together, pulses));
            }
        }
    }

private:
    /// Pulses are numbered without the padding, so that narrow arrays fill the SIMD lanes too.
    void follow(const FlipRequest& request, const Toss& toss, std::size_t begin,
                std::size_t end) const {
        const std::size_t columns = site_.region.columns;
        std::vector<Trajectory> trajectories;
        for (std::size_t i = begin; i < end; ++i) {
            const std::size_t line = i / columns % request.rows.size();
            const std::uint64_t cell =
                (site_.region.first_group() + request.rows[line]) * patch_width + i % columns;
            const std::uint64_t flip = request.first_flip + i / columns / request.rows.size();
            trajectories.push_back(
                {site_.stream.child(cell).child(flip),
                 curve_->drive(toss.probability[line * patch_width + i % columns])});
        }
        const Spins spins = follow_spins(pulse_, trajectories);
        for (std::size_t i = begin; i < end; ++i) {
            const float p =
                toss.probability[i / columns % request.rows.size() * patch_width + i % columns];
            const bool is_one = p == 1 || (p > 0 && spins.z[i - begin] < 0);
            toss.coins[i / columns * patch_width + i % columns] = is_one ? heads : 0;
        }
    }

    MacrospinPulse pulse_;
    std::shared_ptr<const SwitchingCurve> curve_;
    PatchSite site_;
};

class Macrospin : public SttSource {
public:
    void declare(Parameters& parameters) override {
        SttSource::declare(parameters);
        parameters.add("time_step_s", time_step_s_, "Of the Heun integrator")
            .unit("s")
            .at_least(1e-15)
            .at_most(1e-9);
        parameters
            .add("field_x_t", field_x_t_,
                 "A field in the plane, which calibration knows nothing of")
            .unit("T")
            .at_least(-10)
            .at_most(10);
    }

    void prepare(const DeviceSetup& device) override {
        SttSource::prepare(device);
        const double field_t = layer.anisotropy_field_t();
        const double longest_s = 0.1 / (gyromagnetic_ratio * field_t);
        if (time_step_s_ > longest_s || time_step_s_ < pulse_width_s() * 1e-8) {
            throw InputError(
                "device.time_step_s is {}, but it must be at most {:.3g} to follow the precession, "
                "and at least 1e-8 of device.pulse_width_s. For long pulses use the type \"stt\".",
                time_step_s_, longest_s);
        }
        if (std::abs(field_x_t_) > 0.3 * field_t) {
            throw InputError("device.field_x_t is {}, but may be at most 0.3 Bk, which is {:.3g} T",
                             field_x_t_, 0.3 * field_t);
        }
    }

    bool has_flipper() const override { return true; }

    std::unique_ptr<Flipper> flipper(const PatchSite& site) const override {
        constexpr std::size_t most_cells = 1 << 16;
        if (site.region.array.cells() > most_cells) {
            throw InputError(
                "device.type is \"macrospin\", which is for arrays of up to {} cells, but this one "
                "has {}. The type \"stt\" has the same physics.",
                most_cells, site.region.array.cells());
        }
        const MacrospinPulse pulse{layer, room_kelvin, pulse_width_s(), time_step_s_, field_x_t_};
        return std::make_unique<MacrospinFlipper>(pulse, *drive(), site);
    }

private:
    double time_step_s_ = 1e-12;
    double field_x_t_ = 0;
};

const Registration<Macrospin> macrospin_source(
    "macrospin", "The stt coin with each pulse integrated in time: slow, and the ground truth");

}  // namespace
}  // namespace coinsim
