#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/models/coin_array.hpp>

namespace coinsim {
namespace {

void require_countable(double cycles, std::string_view keys) {
    if (cycles > 0x1p62) {
        throw InputError("{} come to {:g} cycles, and the limit is {:g}. Lower one of them.", keys,
                         cycles, 0x1p62);
    }
}

}  // namespace

CoinArray::CoinArray(const sc_core::sc_module_name& name, const Clock& clock, Device device,
                     ArrayShape shape)
    : Unit(name, clock),
      socket("socket", [this](auto& payload, auto& delay) { transport(payload, delay); }),
      device_(std::move(device)),
      shape_(shape) {
    const auto period = static_cast<double>(raw_period_cycles());
    require_countable(period * static_cast<double>(device_.conditioning().flips_per_coin()),
                      "device.period_s and device.conditioning");
    require_countable(period * static_cast<double>(device_.trim().flips.value_or(0)),
                      "device.period_s and device.trim.flips");
    add_probe("flips");
}

void CoinArray::program(std::span<const float> probability, const RandomStream& stream,
                        std::uint64_t interval_cycles) {
    const std::uint64_t interval = std::max(interval_cycles, period_cycles());
    const Trim& trim = device_.trim();
    schedule_ = {interval, trim.flips.value_or(0) * raw_period_cycles(),
                 trim.coins_between(clock().seconds(interval)).value_or(0)};
    program_ = {shape_, probability, clock().seconds(interval), stream, clock().seconds(1)};
    field_.emplace(device_, program_);
    program_.probability = {};
    if (!device_.source().is_adjustable()) {
        requested_.assign(probability.begin(), probability.end());
    }
}

/// Arrays that replay a recording must each take a part of their own, which is known only once
/// all of them exist.
void CoinArray::start_of_simulation() {
    if (requested_.empty()) {
        return;
    }
    for (const Unit* unit : all_units()) {
        if (const auto* array = dynamic_cast<const CoinArray*>(unit)) {
            program_.first_cell = array == this ? program_.cells_in_run : program_.first_cell;
            program_.cells_in_run += array->shape().cells();
        }
    }
    program_.probability = requested_;
    field_.emplace(device_, program_);
}

void CoinArray::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    if (!field_) {
        payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
    } else if (const auto* loan = message_in<CoinLoan>(payload)) {
        count_coins(loan->use(*field_));
    } else if (!payload.is_read()) {
        payload.set_response_status(tlm::TLM_COMMAND_ERROR_RESPONSE);
    } else if (payload.get_byte_enable_ptr() != nullptr) {
        payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
    } else if (payload.get_data_length() % shape_.cells() != 0) {
        payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
    } else {
        read({payload.get_data_ptr(), payload.get_data_length()}, delay);
    }
    show("flips", static_cast<std::int64_t>(coins_), delay);
}

/// Von Neumann coins wait in their queues while nobody reads, but the devices' time goes on.
void CoinArray::read(std::span<std::uint8_t> bits, sc_core::sc_time& delay) {
    const std::uint64_t arrival = clock().now() + clock().cycles(delay);
    if (const std::uint64_t present = schedule_.interval_at(arrival); present > next_interval_) {
        next_interval_ = present;
        field_.value().idle_until(present);
    }
    field_.value().flip_all(device_.conditioning().von_neumann ? coins_ : next_interval_, bits);
    count_coins(bits.size() / shape_.cells());
    delay += clock().duration(std::max(schedule_.end_of(next_interval_), arrival) - arrival);
}

std::uint64_t CoinArray::stalled_cycles() const {
    return schedule_.trims(next_interval_) * schedule_.trim_cycles +
           static_cast<std::uint64_t>(std::ceil(taken_.worst_lag)) * interval_cycles();
}

void CoinArray::count_coins(std::uint64_t coins) {
    const auto whole_intervals = [this] {
        return static_cast<std::uint64_t>(std::ceil(taken_.longest));
    };
    const std::uint64_t before = whole_intervals();
    coins_ += coins;
    taken_ = field_.value().intervals_taken(coins_);
    next_interval_ += whole_intervals() - before;
    require_countable(static_cast<double>(next_interval_) * static_cast<double>(interval_cycles()) +
                          static_cast<double>(schedule_.trims(next_interval_)) *
                              static_cast<double>(schedule_.trim_cycles),
                      "The workload's flips and device.period_s");
}

CoinUse CoinArray::use() const {
    return {.shape = shape_,
            .flips = taken_.mean,
            .flip_interval_s = clock().seconds(interval_cycles()),
            .mean_square_drive = field_ ? field_->mean_square_drive() : 0,
            .trims = static_cast<double>(schedule_.trims(next_interval_)),
            .trim_flip_interval_s = clock().seconds(raw_period_cycles())};
}

void CoinArray::account(Ledger& ledger) const {
    charge_coins(ledger, device_, use());
}

}  // namespace coinsim
