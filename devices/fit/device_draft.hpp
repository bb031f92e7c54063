// A device file in the making: its keys, and a record of how well each is known.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <coinsim/core/json_file.hpp>
#include <coinsim/devices/fit/curve.hpp>
#include <coinsim/devices/fit/estimate.hpp>

namespace coinsim {

struct Finding {
    std::string name;
    double value = 0;
    Provenance from;
    std::optional<Estimate> interval;

    static Finding estimated(std::string name, const Estimate& estimate, Provenance from) {
        return {std::move(name), estimate.value, std::move(from), estimate};
    }
};

class DeviceDraft {
public:
    DeviceDraft(const std::string& type, std::vector<std::string> warnings);

    /// Sets the dotted key that the finding names, and records it.
    void set(const Finding& finding);
    void set_list(const std::string& key, const std::vector<double>& values,
                  const Provenance& from);
    /// Records a value that is not a key of the device.
    void record(const Finding& finding);
    /// Records where a key that has no single value comes from.
    void mark(const std::string& key, const Provenance& from);
    /// Returns the chance of so large a deviance if the model is right.
    double record_lack_of_fit(const std::string& model, const LackOfFit& lack_of_fit);
    void warn(std::string warning) { warnings_.push_back(std::move(warning)); }

    bool is_measured(const std::string& name) const;

    std::string json() const;
    std::string summary() const;
    const std::vector<std::string>& warnings() const { return warnings_; }

private:
    std::shared_ptr<Json> device_;
    std::shared_ptr<Json> remark_;
    std::vector<std::string> warnings_;
};

}  // namespace coinsim
