// The sequence of Boost.Random's taus88, a good generator that is cheap in hardware: a coin is 1 if
// its next word, read as a fraction, lies below p.
#include <coinsim/devices/sources/cmos_source.hpp>

namespace coinsim {
namespace {

class Prng : public CmosSource {
public:
    /// One clock makes a word: a gate for each new bit, and two for each bit that is compared.
    void prepare(const DeviceSetup& device) override {
        generator.registers = taus88_registers();
        comparator_bits = device.bias_bits.value_or(generator.word_bits);
        circuit = {.xor_gates = 2.0 * comparator_bits};
        for (const ShiftRegister& shape : generator.registers) {
            circuit.flip_flops += shape.taps.front();
            circuit.xor_gates += shape.steps_per_flip;
        }
    }
};

const Registration<Prng> prng_source("prng",
                                     "CMOS baseline: the taus88 generator and a comparator");

}  // namespace
}  // namespace coinsim
