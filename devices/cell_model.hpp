// The two extension points of a device: the coin source and the noise model.
#pragma once

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include <coinsim/core/parameters.hpp>
#include <coinsim/core/registry.hpp>
#include <coinsim/devices/cells.hpp>

namespace coinsim {

/// Models act on the programmed probability in this order, whatever their order in the study.
enum class Stage { trim, variation, temperature, drift, common_mode, jitter, chain, stuck };

/// A step from the programmed probability to the way that cells flip. Its functions run on many
/// blocks of cells at once, so whatever changes belongs in `cells.state`.
class CellModel : public Model {
public:
    static constexpr double never = std::numeric_limits<double>::infinity();
    static constexpr double every_flip = 0;

    virtual Stage stage() const = 0;
    virtual std::size_t state_per_cell() const { return 0; }

    /// The device time between calls of `advance`.
    virtual double update_interval_s() const { return never; }

    /// Sets the state at time zero.
    virtual void start(Cells& /*cells*/) const {}
    /// Moves the state on by `cells.elapsed_s`.
    virtual void advance(Cells& /*cells*/) const {}
    /// Changes `probability` and `correlation`, and leaves the state alone. It runs again, on
    /// fresh values, whenever this or another model has advanced.
    virtual void apply(Cells& cells) const = 0;
};

class NoiseModel : public CellModel {
public:
    static constexpr std::string_view kind = "noise model";
};

/// Something that happens in a device, and costs energy.
struct DeviceEvent {
    std::string name;
    std::string price;    ///< The technology constant that prices it.
    double per_flip = 1;  ///< How often it happens for each coin delivered.
};

class CoinSource : public CellModel {
public:
    static constexpr std::string_view kind = "coin source";

    Stage stage() const override { return Stage::chain; }
    void apply(Cells& /*cells*/) const override {}

    /// The shortest time between two flips that the physics allows.
    virtual double period_s() const { return 0; }
    /// How near to 0 or 1 a cell can be set.
    virtual double min_probability() const { return 0; }
    virtual std::vector<DeviceEvent> events() const = 0;
};

}  // namespace coinsim
