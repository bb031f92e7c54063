// Runs a device's models over one patch, and again whenever device time reaches an update.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <coinsim/devices/device.hpp>

namespace coinsim {

inline constexpr std::uint64_t no_update = std::numeric_limits<std::uint64_t>::max();

/// How each cell flips, as the models leave it.
struct Chains {
    std::vector<float> probability;
    std::vector<float> correlation;
    std::vector<float> dwell_factor;
    double kelvin = 0;

    bool has_memory() const;
};

struct FlipTiming {
    double interval_s;      ///< Flip n of the patch happens at n times this.
    double raw_interval_s;  ///< What the models see. Shorter if flips in between are discarded.
};

/// Whether the model is evaluated afresh for each flip, on the rows that are asked for.
bool acts_on_each_flip(const CellModel& model);

class CellPipeline {
public:
    /// Common-mode noise takes `shared_stream`, which devices that sit side by side share.
    CellPipeline(const Device& device, const Region& region, FlipTiming timing,
                 const RandomStream& stream, const RandomStream& shared_stream);

    /// What these settings would give now, without the noise of single flips.
    Chains respond(std::vector<float> programmed, double flip_interval_s,
                   Stage last = Stage::stuck);
    /// Sets the cells for `evaluate`.
    void program(std::vector<float> programmed);

    /// The first flip for which the present state does not hold.
    std::uint64_t next_update() const;
    /// Advances every model that is due at `next_update()`.
    void advance();

    /// Applies the models up to the first that acts on each flip. If no update will come, call
    /// it only once after `program`.
    Chains evaluate();
    /// Whether that leaves models for `finish`.
    bool is_unfinished() const { return first_per_flip_ < steps_.size(); }
    bool sets_memory_at_each_flip() const;
    /// Takes `rows` of what `evaluate` gave, and applies the remaining models for one flip.
    void finish(const Chains& evaluated, std::span<const std::uint32_t> rows, std::uint64_t flip,
                Chains& finished);

    std::span<const std::uint32_t> all_rows() const { return all_rows_; }

private:
    struct Step {
        Chosen<CellModel> model;
        RandomStream stream;
        double flips_per_update;
        std::vector<float> state;
        std::uint64_t update = 0;

        std::uint64_t next_update() const;
    };

    Chains fresh_chains(std::vector<float> programmed) const;
    Cells view(Step& step, Chains& chains) const;

    Region region_;
    FlipTiming timing_;
    const CoinSource* source_;
    double kelvin_;
    std::vector<std::uint32_t> all_rows_;
    std::vector<Step> steps_;
    std::size_t first_changing_ = 0;
    std::size_t first_per_flip_ = 0;
    Chains fixed_;  ///< After the steps before `first_changing_`.
};

/// Copies `rows` of each patch-sized array in `from`.
void gather_rows(std::span<const float> from, std::size_t patch_cells,
                 std::span<const std::uint32_t> rows, std::vector<float>& to);

}  // namespace coinsim
