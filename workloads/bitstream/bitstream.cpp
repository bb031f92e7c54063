// The `bitstream` workload: a test bench that flips an array of devices and measures its bits.
#include <algorithm>
#include <limits>

#include <coinsim/core/error.hpp>
#include <coinsim/models/coin_array.hpp>
#include <coinsim/models/simulation.hpp>
#include <coinsim/workloads/bitstream/bit_reader.hpp>
#include <coinsim/workloads/bitstream/correlations.hpp>
#include <coinsim/workloads/bitstream/nist/nist.hpp>
#include <coinsim/workloads/bitstream/scores.hpp>
#include <coinsim/workloads/workload.hpp>

namespace coinsim {
namespace {

class Bitstream : public Workload {
public:
    void declare(Parameters& parameters) override {
        parameters
            .add("probability", probabilities_,
                 "Chance of a 1; a list is dealt to the devices in turn")
            .at_least(0)
            .at_most(1);
        parameters.add("devices", devices_, "Number of devices").at_least(1).at_most(1 << 18);
        parameters.add("flips", flips_, "Bits to take from each device")
            .at_least(1)
            .at_most(most_bits);
        parameters
            .add("columns", columns_, "Devices in each row of the array; null makes it squarish")
            .at_least(1);
        parameters.add("nist_devices", nist_devices_, "How many devices take the NIST tests")
            .at_most(1024);
        parameters.add("keep_bits", keep_bits_, "Write bits.npy, if there are at most 10^8 bits");
        parameters.add("export_packed", export_packed_,
                       "Write bits.bin, eight bits a byte, for dieharder");
        parameters.then([this] { check_sizes(); });
    }

    void check(const RunContext& context) const override {
        // Programming a cell is where a device refuses a probability.
        const std::vector<float> probabilities(probabilities_.begin(), probabilities_.end());
        Simulation simulation(context.hardware.clock_hz);
        CoinArray coins("coins", simulation.clock(), context.device, {1, probabilities.size()});
        coins.program(probabilities, context.stream);
    }

    Outcome run(const RunContext& context) const override {
        const bool keeps = keep_bits_ && bits() <= most_kept_bits;
        PackedBits all(keeps || export_packed_ ? devices_ : 0, flips_);
        PackedBits sequences(std::min(nist_devices_, devices_),
                             std::min(flips_, nist::sequence_flips));
        BitAnalyser analyser(shape(), flips_, {&all, &sequences});
        Outcome totals = simulate(context, analyser);
        Outcome outcome = score(std::move(totals), analyser.counts());
        add_nist_results(outcome, sequences);
        if (keeps) {
            outcome.arrays["bits"] = {{devices_, flips_}, all.to_bytes()};
        }
        if (export_packed_) {
            outcome.files["bits.bin"] = all.to_octets();
        }
        return outcome;
    }

private:
    /// A transaction this large stays in the cache while the array fills it strip by strip.
    static constexpr std::size_t cached_bits = 1 << 19;
    static constexpr double most_bits = 1e13;
    static constexpr double most_kept_bits = 1e8;
    static constexpr double most_exported_bits = 0x1p33;

    double bits() const { return static_cast<double>(devices_) * static_cast<double>(flips_); }

    void check_sizes() const {
        if (probabilities_.empty() || probabilities_.size() > devices_) {
            throw InputError(
                "workload.probability lists {} values for {} devices. Give from one "
                "value up to one for each of workload.devices.",
                probabilities_.size(), devices_);
        }
        if (columns_ && devices_ % *columns_ != 0) {
            throw InputError("workload.columns is {}, which does not divide workload.devices, {}",
                             *columns_, devices_);
        }
        if (const double most = export_packed_ ? most_exported_bits : most_bits; bits() > most) {
            throw InputError("workload.devices × workload.flips is {:g}, and the limit{} is {:g}",
                             bits(), export_packed_ ? " with workload.export_packed" : "", most);
        }
    }

    /// By default, the narrowest whole number of patches that makes the array no taller than wide.
    ArrayShape shape() const {
        std::size_t columns = patch_width;
        while (columns < devices_ && (devices_ % columns != 0 || columns * columns < devices_)) {
            columns += patch_width;
        }
        columns = columns_.value_or(std::min(columns, devices_));
        return {devices_ / columns, columns};
    }

    std::vector<double> requested() const {
        std::vector<double> each(devices_);
        for (std::size_t device = 0; device < devices_; ++device) {
            each[device] = probabilities_[device % probabilities_.size()];
        }
        return each;
    }

    Outcome simulate(const RunContext& context, BitAnalyser& analyser) const {
        Simulation simulation(context.hardware.clock_hz, context.trace);
        CoinArray coins("coins", simulation.clock(), context.device, shape());
        BitReader reader("reader", simulation.clock(), analyser,
                         context.block.value_or(context.trace ? 1 : cached_bits / devices_),
                         context.progress);
        reader.socket.bind(coins.socket);
        const std::vector<double> each = requested();
        coins.program(std::vector<float>(each.begin(), each.end()), context.stream);
        const RunTotals totals{simulation.run(), context.hardware.clock_hz, coins.flips(),
                               static_cast<double>(devices_),
                               simulation.clock().seconds(coins.interval_cycles())};
        Outcome outcome;
        add_totals(outcome, totals, simulation.account(context.hardware.technology));
        return outcome;
    }

    /// The bench's own figures come before the totals.
    Outcome score(Outcome outcome, const ArrayCounts& counts) const {
        const std::vector<double> each = requested();
        const BenchRecord record{
            counts, each, fit_streams(counts.streams, each, common_correlation(counts).value_or(0)),
            outcome.figure("time_s").value.value() / static_cast<double>(flips_)};
        const auto totals = std::ssize(outcome.figures);
        add_bench_figures(outcome, record);
        std::rotate(outcome.figures.begin(), outcome.figures.begin() + totals,
                    outcome.figures.end());
        add_bench_tables(outcome, record);
        return outcome;
    }

    std::vector<double> probabilities_{0.5};
    std::size_t devices_ = 16;
    std::uint64_t flips_ = 1'000'000;
    std::optional<std::size_t> columns_;
    std::size_t nist_devices_ = 16;
    bool keep_bits_ = true;
    bool export_packed_ = false;
};

const Registration<Bitstream> bitstream("bitstream",
                                        "A test bench that measures the bits of a device");

}  // namespace
}  // namespace coinsim
