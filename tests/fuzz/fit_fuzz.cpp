#include <nlohmann/json.hpp>

#include <coinsim/core/json_file.hpp>
#include <coinsim/devices/fit/fit.hpp>

#include "target.hpp"

void coinsim::fuzz::parse(std::string_view input) {
    const FitResult result = fit_device({.files = {as_file("curve.csv", input)}});
    require(result.picture_svg.find("nan") == std::string::npos);
    // A number that is not finite would be written as null.
    const auto has_no_null = [](int /*depth*/, Json::parse_event_t event, const Json& value) {
        require(event != Json::parse_event_t::value || !value.is_null());
        return true;
    };
    require(Json::parse(result.device_json, has_no_null).is_object());
}
