#include <utility>

#include <coinsim/models/crossbar/row_gate.hpp>

namespace coinsim {

RowGate::RowGate(const sc_core::sc_module_name& name, const Clock& clock, const Tiling& tiling)
    : CoinStage(name, clock, {1, tiling.layer.uses}, tiling.layer.rows, 1), tiling_(tiling) {}

void RowGate::process(Block& block) {
    const std::size_t rows = tiling_.layer.rows;
    const std::size_t uses = tiling_.layer.uses;
    if (block.opens_slots) {
        kept_.resize(block.slots() * rows);
        with_coins([&](CoinField& field) { field.flip_all(block.first_slot, kept_); });
    }
    std::swap(ungated_, block.codes);
    RowCodes& gated = block.codes;
    gated.digits = ungated_.digits;
    gated.digit_bits = ungated_.digit_bits;
    gated.step = ungated_.step;
    gated.per_sample = true;
    gated.resize(block.items() * uses, rows);
    parallel_by_size(gated.vectors, rows, [&](std::size_t begin, std::size_t end) {
        for (std::size_t vector = begin; vector < end; ++vector) {
            const std::size_t item = vector / uses;
            const std::uint8_t* kept = &kept_[item % block.slots() * rows];
            const std::size_t source =
                block.row_of(item, ungated_.per_sample) * uses + vector % uses;
            for (std::size_t digit = 0; digit < gated.digits; ++digit) {
                const std::int16_t* from = ungated_.vector(digit, source);
                std::int16_t* to = gated.vector(digit, vector);
                for (std::size_t row = 0; row < rows; ++row) {
                    to[row] = static_cast<std::int16_t>(from[row] * kept[row]);
                }
            }
        }
    });
}

}  // namespace coinsim
