// coinsim._native: the library's entry points, with JSON text going in and coming out.
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <coinsim/core/configure.hpp>
#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/core/json_text.hpp>
#include <coinsim/core/parallel.hpp>
#include <coinsim/devices/fit/fit.hpp>
#include <coinsim/sim/reference/reference.hpp>
#include <coinsim/sim/run/run.hpp>
#include <coinsim/sim/spec/spec.hpp>
#include <coinsim/workloads/network/data/data_set.hpp>
#include <coinsim/workloads/network/training/train.hpp>

#include "noise_model.hpp"

namespace coinsim::python {
namespace {

namespace nb = nanobind;
using Path = std::filesystem::path;

/// Gives Python a turn twenty times a second. What it raises, Ctrl-C included, ends the work.
class Heartbeat {
public:
    explicit Heartbeat(nb::handle progress) : progress_(progress) {}

    void operator()(const Progress& state) {
        const auto now = std::chrono::steady_clock::now();
        if (now >= next_) {
            next_ = now + std::chrono::milliseconds(50);
            const nb::gil_scoped_acquire lock;
            progress_(std::string(state.stage), state.done, state.total);
        }
    }

private:
    nb::handle progress_;
    std::chrono::steady_clock::time_point next_;
};

/// The study is `file`, or else `text`.
Study study_from(const std::optional<Path>& file, const std::string& text,
                 const std::string& changes) {
    const Path here = std::filesystem::current_path();
    const Json values = parse_json(changes, "set");
    std::vector<Override> overrides;
    for (const auto& item : values.items()) {
        overrides.push_back({item.key(), item.value(), {"set", here}});
    }
    return file ? Study::from_file(*file, overrides)
                : Study(parse_json(text, "study"), {"study", here}, overrides);
}

template <Json (*work)(const Study&, const RunOptions&)>
std::string on_study(const std::optional<Path>& file, const std::string& text,
                     const std::string& changes, const Path& out, std::size_t threads,
                     const Path& program, nb::handle progress) {
    const RunOptions options{
        .out = out, .threads = threads, .worker_program = program, .progress = Heartbeat(progress)};
    return json_text(work(study_from(file, text, changes), options));
}

std::string train(const std::string& settings, std::size_t threads, nb::handle progress) {
    TrainingJob job;
    configure_from_text(job, settings);
    TrainingReport report;
    Heartbeat heartbeat(progress);
    with_threads(threads, [&] {
        report = train_network(job, [&](std::string_view stage, double done, std::size_t total) {
            heartbeat({stage, done, total});
        });
    });
    Json epochs = Json::array();
    for (const EpochScore& score : report.history.epochs) {
        const Json accuracy = score.held_out_accuracy ? Json(*score.held_out_accuracy) : Json();
        epochs.push_back({{"loss", score.loss}, {"held_out_accuracy", accuracy}});
    }
    return json_text({{"description", report.description},
                      {"epochs", epochs},
                      {"kept_epoch", report.history.kept_epoch}});
}

std::string fit(const std::string& settings, const Path& out) {
    FitRequest request;
    configure_from_text(request, settings);
    const FitResult result = fit_device(request, out);
    return json_text({{"device", parse_json(result.device_json, out.string())},
                      {"picture_svg", result.picture_svg},
                      {"summary", result.summary},
                      {"warnings", result.warnings}});
}

std::string describe_name(const std::optional<std::string>& name) {
    const Catalogue catalogue;
    return name ? describe(catalogue, *name) : list_models(catalogue);
}

Shape input_shape(const Path& data, const std::string& settings) {
    DataOptions options;
    configure_from_text(options, settings);
    return prepared_shape(data, Split::test, options);
}

/// The error's number picks the subclass of OSError.
void translate_system_error(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const std::system_error& error) {
        PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), error.what()).ptr());
    }
}

void bind_module(nb::module_& module) {
    nb::set_leak_warnings(false);  // The registry keeps Python's noise models until exit.
    const nb::exception<InputError> input_error(module, "InputError", PyExc_ValueError);
    input_error.attr("__module__") = "coinsim";
    nb::register_exception_translator(translate_system_error);
    module.attr("version") = COINSIM_RELEASE;

    const nb::call_guard<nb::gil_scoped_release> unlocked;
    module.def("run", on_study<run_study>, unlocked);
    module.def("spec", on_study<find_specification>, unlocked);
    module.def("train", train, unlocked);
    module.def("fit", fit, unlocked);
    module.def("describe", describe_name, unlocked);
    module.def("input_shape", input_shape, unlocked);
    module.def(
        "report",
        [](const std::vector<Path>& folders, const Path& page) { report_folders(folders, page); },
        unlocked);
    module.def("read_json", [](const Path& file) { return json_text(read_json_object(file)); });
    module.def("resource_path", [](const std::string& name) { return resource_path(name); });
    bind_noise_models(module);
}

}  // namespace
}  // namespace coinsim::python

NB_MODULE(_native, module) {
    coinsim::python::bind_module(module);
}
