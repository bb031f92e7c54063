#include <algorithm>

#include <coinsim/devices/flipping/chain_patch.hpp>

namespace coinsim {
namespace {

std::unique_ptr<Tosser> choose_tosser(const Device& device, const PatchPlan& plan,
                                      CellPipeline& pipeline) {
    PatchSite site = plan.site;
    site.stream = site.stream.child("flips");
    if (!needs_single_flips(device)) {
        return threshold_tosser(site.region, site.stream, plan.steps);
    }
    std::unique_ptr<Flipper> flipper;
    for (const Chosen<CellModel>& model : device.models()) {
        if (model->has_flipper()) {
            flipper = model->flipper(site);
        }
    }
    return row_tosser(pipeline, std::move(flipper), site);
}

}  // namespace

bool needs_single_flips(const Device& device) {
    return std::ranges::any_of(device.models(), [](const Chosen<CellModel>& model) {
        return model->has_flipper() || acts_on_each_flip(*model);
    });
}

ChainPatch::ChainPatch(const Device& device, const PatchPlan& plan,
                       std::span<const float> requested)
    : CoinPatch(plan.site.region),
      pipeline_(device, region(), plan.timing, plan.site.stream, plan.shared_stream),
      runner_(region(), choose_tosser(device, plan, pipeline_)),
      by_thresholds_(!needs_single_flips(device)) {
    const CellSetter setter(device, region(), plan.site.stream);
    SetCells cells = setter.set(requested, pipeline_);
    saturated_cells_ = cells.saturated;
    square_drives_ = cells.square_drives;
    if (plan.trim.flips > 0) {
        const std::vector<float> fair(requested.size(), 0.5F);
        trimmer_.emplace(plan.trim, plan.site, std::move(cells.probability),
                         setter.set(fair, pipeline_).probability);
        cells.probability = trimmer_->trim(pipeline_);
    }
    pipeline_.program(cells.probability);
    runner_.load(pipeline_.evaluate(), 0);
    if (runner_.has_memory()) {
        runner_.start(
            pipeline_.respond(std::move(cells.probability), plan.timing.raw_interval_s).probability,
            plan.site.stream.child("flips"));
    }
    next_update_ = next_update();
}

void ChainPatch::flip(const FlipRequest& request, Coin* coins) {
    const std::uint64_t end = request.first_flip + request.flips;

    for (std::uint64_t flip = request.first_flip; flip < end;) {
        while (next_update_ <= flip) {
            update();
        }
        const FlipRequest part{request.rows, flip, std::min(end, next_update_) - flip};
        runner_.flip(part, coins);
        flip += part.flips;
        coins += part.flips * request.rows.size() * patch_width;
    }
}

bool ChainPatch::is_stateless() const {
    return by_thresholds_ && next_update_ == no_update && !runner_.has_memory();
}

std::uint64_t ChainPatch::next_update() const {
    return std::min(pipeline_.next_update(), trimmer_ ? trimmer_->next_trim() : no_update);
}

void ChainPatch::update() {
    const std::uint64_t due = next_update_;
    runner_.settle(due);
    if (pipeline_.next_update() == due) {
        pipeline_.advance();
    }
    if (trimmer_ && trimmer_->next_trim() == due) {
        pipeline_.program(trimmer_->trim(pipeline_));
    }
    runner_.load(pipeline_.evaluate(), due);
    next_update_ = next_update();
}

}  // namespace coinsim
