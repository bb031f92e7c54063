// The `device` section of a study: a coin source, how finely it is set, its noise and mitigations.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <coinsim/devices/bias.hpp>
#include <coinsim/devices/coin_source.hpp>
#include <coinsim/devices/mitigations/settings.hpp>

namespace coinsim {

/// How far fair coins stray, in the worst of a few hundred cells and before conditioning.
struct FairCoinFaults {
    double bias = 0;         ///< |p − ½|
    double correlation = 0;  ///< |ρ| between one flip and the next.
};

/// A description, cheap to copy. A CoinField holds the cells of one array of such devices.
class Device {
public:
    /// The ideal device.
    static Device ideal();

    void declare(Parameters& parameters);

    const CoinSource& source() const { return *source_; }
    const RegistryEntry& source_entry() const { return *source_.entry; }
    const std::string& source_name() const { return source_.entry->name; }
    /// The source and the noise models, in the order in which they act.
    std::vector<Chosen<CellModel>> models() const;

    BiasPrecision precision() const;
    /// The temperature of the cells, unless a noise model changes it.
    double nominal_kelvin() const;

    /// The shortest time between two flips of one device; 0 if only the clock limits it.
    double raw_period_s() const;
    /// The same between two coins, which conditioning may make of several flips.
    double period_s() const { return raw_period_s() * conditioning().flips_per_coin(); }

    const Trim& trim() const { return trim_; }
    Conditioning conditioning() const;
    /// Whether the study gives any key of `conditioning`, even one that switches it off.
    bool sets_conditioning() const { return spacing_ || xor_devices_ || von_neumann_; }
    Device with_conditioning(const Conditioning& conditioning) const;

    /// What the models predict at time zero, for flips this far apart.
    FairCoinFaults fair_coin_faults(double flip_interval_s) const;
    double correlation(double flip_interval_s) const {
        return fair_coin_faults(flip_interval_s).correlation;
    }
    /// False only if cells set to ½ give fair, independent coins at any rate of flipping.
    bool has_imperfection() const;

private:
    void declare_precision(Parameters& parameters);
    void declare_drive(Parameters& parameters);
    void declare_conditioning(Parameters& parameters);
    void prepare();
    void check_drive() const;
    void check_models() const;

    Chosen<CoinSource> source_;
    int format_ = 1;
    std::optional<double> period_s_;
    std::optional<int> bias_bits_;
    Rounding rounding_ = Rounding::nearest;
    std::optional<double> min_probability_;
    std::optional<int> drive_bits_;
    Calibration calibration_ = Calibration::shared;
    std::optional<double> calibration_kelvin_;
    std::vector<Chosen<NoiseModel>> noise_;
    Trim trim_;
    std::optional<std::uint64_t> spacing_;
    std::optional<std::uint64_t> xor_devices_;
    std::optional<bool> von_neumann_;
};

/// Such as `the noise model "jumps" of plug-in libjumps.so`, for errors.
std::string describe_model(const RegistryEntry& entry);

}  // namespace coinsim
