#include "noise_model.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <coinsim/devices/cell_model.hpp>

namespace coinsim::python {
namespace {

namespace nb = nanobind;

using FloatArray = nb::ndarray<nb::numpy, float, nb::ndim<1>>;
using ShiftArray = nb::ndarray<const float, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// Cells with their own copy of every array. Python may keep them after the call, as a traceback
/// does, and the originals do not live that long.
struct Block {
    explicit Block(const Cells& original)
        : cells(original), rows(original.rows.begin(), original.rows.end()) {
        cells.rows = rows;
        values.reserve(3 * cells.size() + cells.state.size());
        for (const auto array : arrays) {
            const std::span<float> from = original.*array;
            cells.*array = {values.insert(values.end(), from.begin(), from.end()), from.size()};
        }
    }

    void hand_back(Cells& original) const {
        for (const auto array : arrays) {
            std::ranges::copy(cells.*array, (original.*array).begin());
        }
        original.kelvin = cells.kelvin;
    }

    static constexpr std::array arrays{&Cells::probability, &Cells::correlation, &Cells::state,
                                       &Cells::dwell_factor};
    Cells cells;
    std::vector<std::uint32_t> rows;
    std::vector<float> values;
};

/// Its members are called from any thread, without the interpreter's lock.
class PythonNoise : public NoiseModel {
public:
    /// `define` gives a _Definition of noise.py.
    explicit PythonNoise(nb::handle define) {
        const nb::gil_scoped_acquire lock;
        definition_ = define();
        stage_ = static_cast<Stage>(nb::cast<int>(definition_.attr("stage")));
    }
    PythonNoise(const PythonNoise&) = delete;
    PythonNoise& operator=(const PythonNoise&) = delete;
    ~PythonNoise() override {
        const nb::gil_scoped_acquire lock;
        definition_.reset();
    }

    void declare(Parameters& parameters) override {
        const nb::gil_scoped_acquire lock;
        for (const nb::handle declared : definition_.attr("parameters")) {
            declare_one(parameters, declared);
        }
    }

    void prepare(const DeviceSetup& /*device*/) override {
        const nb::gil_scoped_acquire lock;
        const nb::object timing = definition_.attr("prepare")(values_);
        state_per_cell_ = nb::cast<std::size_t>(timing[0]);
        interval_s_ = nb::cast<double>(timing[1]);
    }

    Stage stage() const override { return stage_; }
    std::size_t state_per_cell() const override { return state_per_cell_; }
    double update_interval_s() const override { return interval_s_; }

    void start(Cells& cells) const override { call("start", cells); }
    void advance(Cells& cells) const override { call("advance", cells); }
    void apply(Cells& cells) const override { call("apply", cells); }

private:
    void declare_one(Parameters& parameters, nb::handle declared) {
        const auto text = [&](const char* field) {
            return nb::cast<std::string>(declared.attr(field));
        };
        Scalar& value = values_[text("name")] = nb::cast<Scalar>(declared.attr("default"));
        Parameter* added = std::visit(
            [&](auto& held) { return &parameters.add(text("name"), held, text("meaning")); },
            value);
        added->unit(text("unit"));
        if (nb::cast<bool>(declared.attr("required"))) {
            added->required();
        }
        for (const auto& [field, limit] :
             {std::pair("at_least", &Parameter::at_least), std::pair("above", &Parameter::above),
              std::pair("at_most", &Parameter::at_most), std::pair("below", &Parameter::below)}) {
            if (const auto bound = nb::cast<std::optional<double>>(declared.attr(field))) {
                (added->*limit)(*bound);
            }
        }
    }

    void call(const char* method, Cells& cells) const {
        const auto block = std::make_shared<Block>(cells);
        {
            const nb::gil_scoped_acquire lock;
            if (!nb::cast<bool>(definition_.attr("call")(method, block))) {
                throw std::runtime_error("a noise model written in Python raised an exception");
            }
        }
        block->hand_back(cells);
    }

    nb::object definition_;
    std::map<std::string, Scalar> values_;
    Stage stage_ = Stage::drift;
    std::size_t state_per_cell_ = 0;
    double interval_s_ = never;
};

void register_noise_model(const std::string& name, const std::string& summary, nb::object define) {
    const nb::handle kept = define.release();  // Entries are never removed.
    register_models({{std::string(NoiseModel::kind), name, summary,
                      [kept] { return std::make_shared<PythonNoise>(kept); }}});
}

template <std::span<float> Cells::*array>
FloatArray view_of(Block& block) {
    const std::span<float> values = block.cells.*array;
    return {values.data(), {values.size()}, nb::find(block)};
}

/// Draws without the lock, so that threads overlap. The result is a copy.
template <class Draw>
nb::object drawn(Draw draw) {
    std::span<const float> values;
    {
        const nb::gil_scoped_release unlocked;
        values = draw();
    }
    return FloatArray(const_cast<float*>(values.data()), {values.size()}).cast(nb::rv_policy::copy);
}

template <void (Cells::*add)(std::span<const float>, float) const>
void add_shift(Block& block, const ShiftArray& shift) {
    if (shift.size() != block.cells.size()) {
        throw std::invalid_argument("the shift must have one value for each cell");
    }
    const nb::gil_scoped_release unlocked;
    (block.cells.*add)({shift.data(), shift.size()}, 1);
}

}  // namespace

void bind_noise_models(nb::module_& module) {
    nb::class_<Block>(module, "Block")
        .def("probability", view_of<&Cells::probability>)
        .def("correlation", view_of<&Cells::correlation>)
        .def("state", view_of<&Cells::state>)
        .def("dwell_factor", view_of<&Cells::dwell_factor>)
        .def("rows", [](const Block& block) { return block.rows; })
        .def_prop_ro("first_row", [](Block& block) { return block.cells.region.first_row; })
        .def_prop_ro("first_column", [](Block& block) { return block.cells.region.first_column; })
        .def_prop_ro("time_s", [](Block& block) { return block.cells.time_s; })
        .def_prop_ro("elapsed_s", [](Block& block) { return block.cells.elapsed_s; })
        .def_prop_ro("flip_interval_s", [](Block& block) { return block.cells.flip_interval_s; })
        .def_prop_rw(
            "kelvin", [](Block& block) { return block.cells.kelvin; },
            [](Block& block, double kelvin) { block.cells.kelvin = kelvin; })
        .def("gaussians",
             [](Block& block, std::uint32_t draw) {
                 return drawn([&] { return block.cells.gaussians(draw); });
             })
        .def("uniforms",
             [](Block& block, std::uint32_t draw) {
                 return drawn([&] { return block.cells.uniforms(draw); });
             })
        .def("shared_gaussians",
             [](Block& block, int sharing) {
                 return drawn([&] { return block.cells.shared_gaussians(Sharing(sharing)); });
             })
        .def("add_to_logit", add_shift<&Cells::add_to_logit>)
        .def("add_to_drive", add_shift<&Cells::add_to_drive>)
        .def("close", [](Block& block) { block.cells.drive = nullptr; });
    module.def("register_noise_model", register_noise_model);
}

}  // namespace coinsim::python
