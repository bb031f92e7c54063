#include <coinsim/core/configure.hpp>
#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/devices/device.hpp>
#include <coinsim/devices/fit/describe.hpp>
#include <coinsim/devices/fit/fit.hpp>
#include <coinsim/devices/fit/measurements.hpp>
#include <coinsim/devices/fit/picture.hpp>

namespace coinsim {

FitResult fit_device(const FitRequest& request) {
    const Measurements measured = read_measurements(request);
    DeviceDraft draft(measured.curves.empty() ? "ideal" : "table", measured.notes);
    std::vector<Plot> plots;
    if (!measured.curves.empty()) {
        const std::vector<CurveFit> curves = fit_curves(measured.curves);
        describe_curves(draft, request, curves);
        plots = curve_plots(curves);
    }
    const double period_s = describe_period(draft, request, measured);
    if (!measured.streams.empty()) {
        const StreamFit streams = fit_streams(measured.streams);
        describe_streams(draft, request, streams, period_s);
        add_stream_plots(plots, streams, period_s);
    }
    FitResult result{draft.json(), draw_plots(plots), draft.summary(), draft.warnings()};
    try {
        Device device;
        configure_from_text(device, result.device_json);
    } catch (const InputError& error) {
        throw InputError("{}: the measurements give a device that cannot run: {}",
                         request.files[0].string(), error.what());
    }
    return result;
}

FitResult fit_device(const FitRequest& request, const std::filesystem::path& device_file) {
    const std::filesystem::path picture = fit_picture_path(device_file);
    for (const std::filesystem::path& file : request.files) {
        if (std::error_code absent; std::filesystem::equivalent(file, device_file, absent)) {
            throw InputError("--out {} is one of the measurements. Choose another name.",
                             file.string());
        }
    }
    if (picture == device_file || std::filesystem::is_directory(device_file)) {
        throw InputError("--out {} must name a device file, such as device.json",
                         device_file.string());
    }
    FitResult result = fit_device(request);
    std::filesystem::create_directories(std::filesystem::absolute(device_file).parent_path());
    write_file(device_file, result.device_json);
    write_file(picture, result.picture_svg);
    return result;
}

std::filesystem::path fit_picture_path(std::filesystem::path device_file) {
    return device_file.replace_extension(".svg");
}

}  // namespace coinsim
