// The constants that price events and area: a technology file, with single overrides.
#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <coinsim/core/parameters.hpp>

namespace coinsim {

enum class Evidence { published, derived, assumed };

std::string name_of(Evidence evidence);

struct Price {
    std::string name;  ///< Ends in its unit.
    double value = 0;
    Evidence evidence = Evidence::assumed;
    std::string node;
    std::string scope;
    std::string source;
};

using Prices = std::map<std::string, Price, std::less<>>;

class Technology {
public:
    void declare(Parameters& parameters);

    /// A constant that the file lacks is an InputError.
    const Price& price(std::string_view name) const;

    /// For each overridden constant, whether its price has been asked for.
    std::map<std::string, bool> overrides_read() const;

private:
    void load();

    std::optional<std::filesystem::path> file_;
    std::map<std::string, std::optional<double>> overrides_;
    std::optional<Prices> own_prices_;  ///< Absent while the defaults stand.
    std::map<std::string, std::shared_ptr<std::atomic<bool>>, std::less<>> overrides_read_;
};

/// The constants of the technology file that ships with coinsim.
const Prices& default_prices();

}  // namespace coinsim
