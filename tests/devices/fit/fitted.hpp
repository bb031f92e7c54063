// Fits files that a test writes, and reads the result.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include <coinsim/core/json_file.hpp>
#include <coinsim/devices/fit/fit.hpp>

#include "support/files.hpp"
#include "support/settings.hpp"

namespace coinsim::test {

/// Each file is a name and its contents.
inline Json fitted(const std::vector<std::pair<std::string, std::string>>& files,
                   FitRequest request = {}) {
    const ScratchFolder folder;
    for (const auto& [name, contents] : files) {
        request.files.push_back(folder.write(name, contents));
    }
    return Json::parse(fit_device(request).device_json);
}

inline double finding(const Json& device, const std::string& name, const char* part = "value") {
    return device.at("fit").at("parameters").at(name).at(part);
}

inline std::string evidence(const Json& device, const std::string& name) {
    return device.at("fit").at("parameters").at(name).at("evidence");
}

}  // namespace coinsim::test
