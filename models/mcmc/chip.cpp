#include <coinsim/models/coin_array.hpp>
#include <coinsim/models/mcmc/block.hpp>
#include <coinsim/models/mcmc/chip.hpp>
#include <coinsim/models/simulation.hpp>

namespace coinsim::mcmc {
namespace {

ArrayShape fold_coins(std::size_t coins) {
    return coins % patch_width == 0 ? ArrayShape{coins / patch_width, patch_width}
                                    : ArrayShape{1, coins};
}

}  // namespace

ChipRun run_chip(const Chip& chip, const Posterior& posterior, const Lane& lane, const Job& job) {
    const Technology& technology = chip.hardware.technology;
    Simulation simulation(chip.hardware.clock_hz, job.trace);
    const Clock& clock = simulation.clock();

    CoinArray array("coins", clock, chip.device, fold_coins(chip.block.coins));
    array.program(std::array{0.5F}, job.stream);
    CoinAudit audit(array.shape());
    CoinSupply supply("supply", clock, chip.block.flips_per_burst() * chip.block.coins,
                      job.audit_coins ? &audit : nullptr);
    supply.array.bind(array.socket);

    const Floorplan plan = plan_floor({chip.design,
                                       chip.block,
                                       technology,
                                       {posterior.points(), posterior.parameters()},
                                       job.schedule.chains,
                                       total_of(simulation.account(technology).area_lines())});
    // A traced run would otherwise wait for the burst that is still filling the FIFO.
    Schedule schedule = job.schedule;
    schedule.finish = [] { sc_core::sc_pause(); };
    Block block("mcmc", clock, {posterior, lane, chip.design, plan}, schedule,
                chip.block.interleave);
    block.bind_coins(supply.ports);

    const std::uint64_t cycles = simulation.run();
    ChipRun run{
        .sample = std::move(block.sequencer().sample()),
        .plan = plan,
        .ledger = simulation.account(technology),
        .cycles = cycles,
        .stall_cycles = supply.stall_cycles(),
        .coins_dealt = supply.coins_dealt(),
        .flips = array.flips(),
        .devices = static_cast<double>(chip.block.coins * chip.device.conditioning().xor_devices),
        .flip_interval_s = clock.seconds(array.interval_cycles())};
    if (job.audit_coins) {
        supply.finish_audit();
        run.coin_fault = audit.worst_fault();
    }
    return run;
}

}  // namespace coinsim::mcmc
