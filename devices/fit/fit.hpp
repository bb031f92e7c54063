// Makes a device file from measured switching curves and recorded bitstreams.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <coinsim/devices/fit/request.hpp>

namespace coinsim {

struct FitResult {
    std::string device_json;  ///< Its key "fit" holds each value's interval and evidence.
    std::string picture_svg;
    std::string summary;  ///< A table for the terminal.
    std::vector<std::string> warnings;
};

/// Throws InputError.
FitResult fit_device(const FitRequest& request);

/// Also writes the device file and, beside it, the picture.
FitResult fit_device(const FitRequest& request, const std::filesystem::path& device_file);

std::filesystem::path fit_picture_path(std::filesystem::path device_file);

}  // namespace coinsim
