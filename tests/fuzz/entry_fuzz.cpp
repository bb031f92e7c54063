// The function that libFuzzer calls. It is linked into every target.
#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        coinsim::fuzz::parse({reinterpret_cast<const char*>(data), size});
    } catch (const coinsim::InputError& refusal) {
        coinsim::fuzz::require(refusal.what()[0] != '\0');
    }
    return 0;
}
