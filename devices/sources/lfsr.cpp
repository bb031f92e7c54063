// A linear-feedback shift register. A coin is 1 if its newest `bias_bits` bits, read as a fraction,
// lie below p. With fewer steps than that between flips, words overlap and flips are correlated.
#include <algorithm>

#include <coinsim/core/error.hpp>
#include <coinsim/devices/sources/cmos_source.hpp>

namespace coinsim {
namespace {

class Lfsr : public CmosSource {
public:
    void declare(Parameters& parameters) override {
        parameters.add("width", width_, "Bits in the register").at_least(2).at_most(32);
        parameters
            .add("taps", taps_,
                 "Stages that feed back, counted from 1; none picks a longest period")
            .at_least(1)
            .at_most(32);
        parameters.add("steps_per_flip", steps_, "Null is one for each bit that is compared")
            .at_least(1)
            .at_most(1024);
        CmosSource::declare(parameters);
    }

    void prepare(const DeviceSetup& device) override {
        if (device.bias_bits.value_or(0) > width_) {
            throw InputError("device.bias_bits is {}, but the register's device.width is only {}",
                             *device.bias_bits, width_);
        }
        comparator_bits = generator.word_bits = std::max(device.bias_bits.value_or(width_), 1);
        const int steps = steps_.value_or(comparator_bits);
        generator.registers = {{taps_.empty() ? maximal_taps(width_) : checked_taps(), steps}};
        circuit = {.flip_flops = static_cast<double>(width_), .clocks = static_cast<double>(steps)};
    }

private:
    std::vector<int> checked_taps() const {
        std::vector<int> taps = taps_;
        std::ranges::sort(taps, std::greater());
        if (taps.front() != width_) {
            throw InputError("the largest of device.taps is {}, but it must be device.width, {}",
                             taps.front(), width_);
        }
        if (const auto twice = std::ranges::adjacent_find(taps); twice != taps.end()) {
            throw InputError("device.taps lists {} twice. Give each tap once.", *twice);
        }
        return taps;
    }

    int width_ = 32;
    std::vector<int> taps_;
    std::optional<int> steps_;
};

const Registration<Lfsr> lfsr_source("lfsr", "CMOS baseline: a shift register and a comparator");

}  // namespace
}  // namespace coinsim
