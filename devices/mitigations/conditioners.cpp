#include <algorithm>
#include <functional>

#include <coinsim/devices/mitigations/conditioners.hpp>

namespace coinsim {
namespace {

class SpacedPatch : public CoinPatch {
public:
    SpacedPatch(std::unique_ptr<CoinPatch> flips, std::uint64_t spacing)
        : CoinPatch(flips->region()), flips_(std::move(flips)), spacing_(spacing) {}

    void flip(const FlipRequest& request, Coin* coins) override {
        for (std::size_t i = 0; i < request.flips; ++i) {
            flips_->flip({request.rows, (request.first_flip + i + 1) * spacing_ - 1},
                         coins + i * request.rows.size() * patch_width);
        }
    }

private:
    std::unique_ptr<CoinPatch> flips_;
    std::uint64_t spacing_;
};

class XorPatch : public CoinPatch {
public:
    explicit XorPatch(std::vector<std::unique_ptr<CoinPatch>> devices)
        : CoinPatch(devices.front()->region()), devices_(std::move(devices)) {}

    void flip(const FlipRequest& request, Coin* coins) override {
        const std::size_t count = request.flips * request.rows.size() * patch_width;
        thread_local std::vector<Coin> others;
        others.resize(count + coin_slack);
        devices_.front()->flip(request, coins);
        for (const auto& device : std::span(devices_).subspan(1)) {
            device->flip(request, others.data());
            std::transform(coins, coins + count, others.data(), coins, std::bit_xor<Coin>());
        }
    }

private:
    std::vector<std::unique_ptr<CoinPatch>> devices_;
};

}  // namespace

bool memory_fades_with_time_alone(const Device& device) {
    return device.source().has_dwell_time() &&
           std::ranges::count(device.models(), Stage::chain,
                              [](const auto& model) { return model->stage(); }) == 1;
}

std::unique_ptr<CoinPatch> spaced(std::unique_ptr<CoinPatch> flips, std::uint64_t spacing) {
    return spacing == 1 ? std::move(flips)
                        : std::make_unique<SpacedPatch>(std::move(flips), spacing);
}

std::unique_ptr<CoinPatch> xored(std::vector<std::unique_ptr<CoinPatch>> devices) {
    return devices.size() == 1 ? std::move(devices.front())
                               : std::make_unique<XorPatch>(std::move(devices));
}

}  // namespace coinsim
