#include <nlohmann/json.hpp>

#include <coinsim/core/json_file.hpp>
#include <coinsim/devices/fit/fit.hpp>

#include "target.hpp"

void coinsim::fuzz::parse(std::string_view input) {
    const FitResult result = fit_device({.files = {as_file("curve.csv", input)}});
    require(result.picture_svg.find("nan") == std::string::npos);
    // A number that is not finite would be written as null.
    for (const Json& value : Json::parse(result.device_json).flatten()) {
        require(!value.is_null());
    }
}
