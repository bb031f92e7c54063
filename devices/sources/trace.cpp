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
    TraceFlipper(const PackedBits& record, std::filesystem::path file, const PatchSite& site)
        : file_(std::move(file)),
          recorded_bits_(record.devices() * record.flips()),
          devices_(site.devices),
          columns_(site.region.columns),
          stretch_(record.flips() / ceil_div(site.devices, record.devices())) {
        const Region& region = site.region;
        for (std::size_t row = region.first_row; row < region.first_row + region.rows; ++row) {
            const std::uint64_t first =
                site.first_device + row * region.array.columns + region.first_column;
            for (std::uint64_t cell = first; cell < first + columns_; ++cell) {
                stretches_.push_back({record.of_device(cell % record.devices()),
                                      cell / record.devices() * stretch_});
            }
        }
    }

    void flip(const FlipRequest& request, std::span<const Toss> tosses) override {
        require_flips(request.first_flip + request.flips);
        const std::size_t cells = request.rows.size() * patch_width;
        Coin* coins = tosses.front().coins;
        std::fill_n(coins, request.flips * cells, 0);
        for (std::size_t done = 0; done < request.flips; done += 64) {
            const std::size_t count = std::min<std::size_t>(64, request.flips - done);
            for (std::size_t line = 0; line < request.rows.size(); ++line) {
                for (std::size_t column = 0; column < columns_; ++column) {
                    const Stretch& own = stretches_[request.rows[line] * columns_ + column];
                    const std::uint64_t bits =
                        own.bits.take(own.first + request.first_flip + done, count);
                    for (std::size_t flip = 0; flip < count; ++flip) {
                        coins[(done + flip) * cells + line * patch_width + column] =
                            (bits >> flip & 1) * heads;
                    }
                }
            }
        }
    }

private:
    struct Stretch {
        BitSpan bits;
        std::uint64_t first;
    };

    void require_flips(std::uint64_t flips) const {
        if (flips > stretch_) {
            throw InputError(
                "{} has run out: its {} bits give each of {} devices {} flips, and the run needs "
                "more. Ask for fewer, or make a model of the device with `coinsim fit`.",
                file_.string(), recorded_bits_, devices_, stretch_);
        }
    }

    std::filesystem::path file_;
    std::uint64_t recorded_bits_;
    std::uint64_t devices_;
    std::size_t columns_;
    std::uint64_t stretch_;
    std::vector<Stretch> stretches_;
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
        record_ = read_packed_bits(file_, column_);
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
        return std::make_unique<TraceFlipper>(record_.bits, file_, site);
    }

private:
    std::filesystem::path file_;
    std::optional<std::string> column_;
    double probability_ = 0.5;
    PackedRecord record_;
};

const Registration<Trace> trace_source("trace", "Replays a recorded bitstream");

}  // namespace
}  // namespace coinsim
