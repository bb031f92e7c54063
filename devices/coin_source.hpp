// The extension point for a kind of coin: its physics, its time per flip and its costs.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <coinsim/devices/cell_model.hpp>

namespace coinsim {

inline constexpr double room_kelvin = 300;

/// One line of the ledger: an event that takes energy, or a part that takes area.
struct Cost {
    std::string name;
    std::string price;  ///< A technology constant, or the name of `own_value`.
    double count = 1;   ///< For each flip of a cell; for a part, for each cell.

    std::optional<double> own_value;  ///< An event's energy, in place of a technology constant.
    std::string derivation;           ///< The formula of `own_value`; empty if it is given.
};

/// How an array is run, as far as its costs depend on that.
struct Operation {
    ArrayShape shape;
    double flip_interval_s = 0;
    double mean_square_drive = 0;  ///< Over the cells, in V² or A².
};

class CoinSource : public CellModel {
public:
    static constexpr std::string_view kind = "coin source";

    Stage stage() const override { return Stage::chain; }
    void apply(Cells& /*cells*/) const override {}

    /// The shortest time between two flips that the physics allows.
    virtual double period_s() const { return 0; }
    /// How near to 0 or 1 a cell is set at most, unless the study says otherwise.
    virtual double min_probability() const { return 0; }
    /// False if cells cannot be set, so that no noise model or trim can act on them.
    virtual bool is_adjustable() const { return true; }
    /// True if a cell fluctuates whether or not it is read, so that its memory fades with time
    /// and not with flips.
    virtual bool has_dwell_time() const { return false; }
    /// The voltage or current that sets a cell, if there is one.
    virtual const Drive* drive() const { return nullptr; }

    virtual std::vector<Cost> events(const Operation& operation) const = 0;
    virtual std::vector<Cost> parts(const Operation& /*operation*/) const {
        return {{"devices", "coin_area_m2"}};
    }
};

}  // namespace coinsim
