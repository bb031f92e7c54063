#include <coinsim/workloads/bitstream/bit_reader.hpp>

namespace coinsim {

BitReader::BitReader(const sc_core::sc_module_name& name, const Clock& clock, BitAnalyser& analyser,
                     std::uint64_t block, std::function<void(double)> progress)
    : Unit(name, clock),
      socket("socket"),
      analyser_(analyser),
      block_(block),
      progress_(std::move(progress)) {
    add_probe("first_device");
    start_process("read", [this] { return read_block(); });
}

std::optional<std::uint64_t> BitReader::read_block() {
    const std::span<std::uint8_t> bits = analyser_.room(block_);
    if (bits.empty()) {
        return std::nullopt;
    }
    sc_core::sc_time delay;
    socket.read(bits, delay);
    show("first_device", bits[0], delay);
    analyser_.accept(bits);
    progress_(analyser_.share_done());
    return clock().cycles(delay);
}

}  // namespace coinsim
