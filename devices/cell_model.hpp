// The step that coin sources and noise models have in common, and the noise model itself.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <string_view>

#include <coinsim/core/parameters.hpp>
#include <coinsim/core/registry.hpp>
#include <coinsim/devices/cells.hpp>
#include <coinsim/devices/flipper.hpp>

namespace coinsim {

class CoinSource;

/// Models act on the programmed probability in this order, whatever their order in the study.
enum class Stage { variation, temperature, drift, common_mode, jitter, chain, stuck };

/// What a model may need to know about the rest of its device.
struct DeviceSetup {
    const CoinSource& source;
    double calibration_kelvin;
    std::optional<int> bias_bits;
};

/// A step from the programmed probability to the way that cells flip. Its functions run on many
/// blocks of cells at once, so whatever changes belongs in `cells.state`.
class CellModel : public Model {
public:
    static constexpr double never = std::numeric_limits<double>::infinity();
    static constexpr double every_flip = 0;

    /// Runs once the study is read, for the source first. It may throw InputError.
    virtual void prepare(const DeviceSetup& /*device*/) {}

    virtual Stage stage() const = 0;
    virtual std::size_t state_per_cell() const { return 0; }

    /// The device time between calls of `advance`. A model with no state that asks for
    /// `every_flip` is applied only to the rows that someone looks at.
    virtual double update_interval_s() const { return never; }

    /// Sets the state at time zero.
    virtual void start(Cells& /*cells*/) const {}
    /// Moves the state on by `cells.elapsed_s`.
    virtual void advance(Cells& /*cells*/) const {}
    /// Changes `probability` and `correlation`, and leaves the state alone. It runs again, on
    /// fresh values, whenever this or another model has advanced.
    virtual void apply(Cells& cells) const = 0;

    /// Whether the model draws the coins itself, with `flipper`. One model of a device may.
    virtual bool has_flipper() const { return false; }
    virtual std::unique_ptr<Flipper> flipper(const PatchSite& /*site*/) const { return nullptr; }
};

class NoiseModel : public CellModel {
public:
    static constexpr std::string_view kind = "noise model";
};

}  // namespace coinsim
