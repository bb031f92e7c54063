// Replays a recorded bitstream. Each cell takes a stretch of its own, so no bit is used twice.
#include <algorithm>
#include <cmath>
#include <filesystem>

#include <coinsim/core/bit_file.hpp>
#include <coinsim/core/error.hpp>
#include <coinsim/core/integers.hpp>
#include <coinsim/devices/sources/flat_energy.hpp>

namespace coinsim {
namespace {

/// Cells are dealt to the recorded devices in turn, and each device's flips are cut into equal
/// stretches.
class TraceFlipper : public Flipper {
public:
    TraceFlipper(const BitRecord& record, std::filesystem::path file, const PatchSite& site)
        : record_(record),
          file_(std::move(file)),
          site_(site),
          stretch_(record.flips() / ceil_div(site.devices, record.devices)) {}

    void flip(const FlipRequest& request, std::span<const Toss> tosses) override {
        require_flips(request.first_flip + request.flips);
        const std::size_t cells = request.rows.size() * patch_width;
        Coin* coins = tosses.front().coins;
        std::fill_n(coins, request.flips * cells, 0);
        for (std::size_t line = 0; line < request.rows.size(); ++line) {
            for (std::size_t column = 0; column < site_.region.columns; ++column) {
                const std::uint8_t* bits =
                    stretch_of(request.rows[line], column) + request.first_flip;
                for (std::size_t flip = 0; flip < request.flips; ++flip) {
                    coins[flip * cells + line * patch_width + column] = bits[flip] * heads;
                }
            }
        }
    }

private:
    const std::uint8_t* stretch_of(std::size_t row, std::size_t column) const {
        const Region& region = site_.region;
        const std::uint64_t cell = site_.first_device +
                                   (region.first_row + row) * region.array.columns +
                                   region.first_column + column;
        return record_.of_device(cell % record_.devices).data() + cell / record_.devices * stretch_;
    }

    void require_flips(std::uint64_t flips) const {
        if (flips > stretch_) {
            throw InputError(
                "{} has run out: its {} bits give each of {} devices {} flips, and the run needs "
                "more. Ask for fewer, or make a model of the device with `coinsim fit`.",
                file_.string(), record_.bits.size(), site_.devices, stretch_);
        }
    }

    const BitRecord& record_;
    std::filesystem::path file_;
    PatchSite site_;
    std::uint64_t stretch_;
};

class Trace : public FlatEnergySource {
public:
    void declare(Parameters& parameters) override {
        parameters.add("recording", file_, "A file of bits: text, a table, .npy or packed .bin")
            .required();
        parameters.add("column", column_, "The one column of a table to replay; null is all");
        parameters.add("probability", probability_, "What the recorded devices were set to")
            .at_least(0)
            .at_most(1);
        FlatEnergySource::declare(parameters);
    }

    void prepare(const DeviceSetup& /*device*/) override {
        record_ = read_bit_file(file_, column_);
    }

    double period_s() const override { return record_.period_s.value_or(0); }
    bool is_adjustable() const override { return false; }

    void apply(Cells& cells) const override {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const bool is_padding = i % patch_width >= cells.region.columns;
            if (!is_padding && std::abs(cells.probability[i] - probability_) > 1e-6) {
                throw InputError(
                    "{} was recorded at device.probability {}, but the workload asks for {}. A "
                    "recording cannot be set: make a model of the device with `coinsim fit`.",
                    file_.string(), probability_, cells.probability[i]);
            }
        }
    }

    bool has_flipper() const override { return true; }
    std::unique_ptr<Flipper> flipper(const PatchSite& site) const override {
        return std::make_unique<TraceFlipper>(record_, file_, site);
    }

private:
    std::filesystem::path file_;
    std::optional<std::string> column_;
    double probability_ = 0.5;
    BitRecord record_;
};

const Registration<Trace> trace_source("trace", "Replays a recorded bitstream");

}  // namespace
}  // namespace coinsim
