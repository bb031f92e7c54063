#include <coinsim/models/crossbar/crossbar.hpp>

namespace coinsim {
namespace {

StageTiming bit_serial_timing(const Tiling& tiling) {
    const std::uint64_t cycles = tiling.layer.uses * tiling.design.input_bits;
    return {cycles, cycles};
}

std::size_t sum_bytes(const Tiling& tiling) {
    return tiling.parts() * tiling.layer.uses * round_up(tiling.layer.columns, patch_width) *
           sizeof(float);
}

void account_cells(Ledger& ledger, const Tiling& tiling, double items) {
    const double reads = items * static_cast<double>(tiling.layer.uses) * tiling.cell_reads();
    const ReadoutDesign& readout = tiling.design.readout;
    ledger.charge("crossbar", "cell read", "cell_read_j", reads);
    if (readout.analog()) {
        ledger.charge("crossbar", "reference cell read", "cell_read_j",
                      reads / readout.on_off_ratio);
    }
    ledger.occupy("crossbar", "weights", "sram_bit_area_m2",
                  tiling.cells() * tiling.layer.weight_bits);
}

}  // namespace

SampledCrossbar::SampledCrossbar(const sc_core::sc_module_name& name, const Clock& clock,
                                 const Tiling& tiling)
    : CoinStage(name, clock, bit_serial_timing(tiling),
                tiling.layer.physical_rows() * tiling.layer.columns,
                tiling.layer.flip_per_use ? tiling.layer.uses : 1),
      tiling_(tiling),
      weights_(tiling.layer),
      fresh_(tiling, weights_),
      held_(tiling, weights_) {
    add_probe("column_0_sum");
}

bool SampledCrossbar::flips_for_every_vector(bool fresh_coins) const {
    return fresh_coins && flips_per_slot() == tiling_.layer.uses;
}

void SampledCrossbar::process(Block& block) {
    if (flips_for_every_vector(block.fresh_coins)) {
        with_coins([&](CoinField& field) { fresh_.multiply(field, block); });
    } else {
        if (block.opens_slots) {
            with_coins([&](CoinField& field) { held_.sample(field, block); });
        }
        held_.multiply(block);
    }
    if (traced() && tiling_.parts() == 1) {
        show_result("column_0_sum", static_cast<std::int64_t>(block.sums.values[0]));
    }
}

std::size_t SampledCrossbar::bytes_per_item() const {
    return sum_bytes(tiling_);
}

std::size_t SampledCrossbar::bytes_per_slot(bool fresh_coins) const {
    return flips_for_every_vector(fresh_coins) ? 0 : held_.bytes_per_matrix();
}

void SampledCrossbar::account(Ledger& ledger) const {
    CoinStage::account(ledger);
    account_cells(ledger, tiling_, items());
}

FixedCrossbar::FixedCrossbar(const sc_core::sc_module_name& name, const Clock& clock,
                             const Tiling& tiling)
    : PipelineStage(name, clock, bit_serial_timing(tiling)),
      tiling_(tiling),
      weights_(tiling.layer),
      held_(tiling, weights_) {
    held_.hold_weights();
}

std::size_t FixedCrossbar::bytes_per_item() const {
    return sum_bytes(tiling_);
}

void FixedCrossbar::account(Ledger& ledger) const {
    account_cells(ledger, tiling_, items());
}

}  // namespace coinsim
