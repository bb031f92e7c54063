#include <coinsim/devices/fit/fit.hpp>

#include "target.hpp"

void coinsim::fuzz::parse(std::string_view input) {
    const FitResult result = fit_device({.files = {as_file("curve.csv", input)}});
    require(result.picture_svg.find("nan") == std::string::npos);
    require(result.device_json.find(":null") == std::string::npos);
}
