#include <algorithm>
#include <cmath>

#include <coinsim/devices/fit/plot_scale.hpp>

namespace coinsim {

PlotScale::PlotScale(PlotAxis::Scale scale, std::span<const double> values, double first_pixel,
                     double last_pixel)
    : scale_(scale), first_pixel_(first_pixel), last_pixel_(last_pixel) {
    std::vector<double> shown;
    for (const double value : values) {
        if (shows(value)) {
            shown.push_back(stretched(value));
        }
    }
    if (!shown.empty()) {
        const auto range = std::ranges::minmax(shown);
        const double margin =
            std::max({0.05 * (range.max - range.min), 1e-6 * std::abs(range.max), 1e-30});
        low_ = range.min - margin;
        high_ = range.max + margin;
    }
}

double PlotScale::stretched(double value) const {
    return scale_ == PlotAxis::Scale::linear
               ? value
               : std::log10(scale_ == PlotAxis::Scale::logit ? value / (1 - value) : value);
}

bool PlotScale::shows(double value) const {
    return std::isfinite(stretched(value));
}

double PlotScale::pixel(double value) const {
    const double share = (stretched(value) - low_) / (high_ - low_);
    return std::lerp(first_pixel_, last_pixel_, share > 0 ? std::min(share, 1.0) : 0);
}

std::vector<double> PlotScale::ticks() const {
    const double rough = (high_ - low_) / 7;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double round = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
    const double step = scale_ == PlotAxis::Scale::linear ? round : std::ceil(rough);
    std::vector<double> ticks;
    for (auto index = std::llround(std::ceil(low_ / step)); index * step <= high_; ++index) {
        const double at = static_cast<double>(index) * step;
        const double decade = std::pow(10, at);
        const double tail = at == 0 ? 0.5 : at < 0 ? decade : 1 - 1 / decade;
        ticks.push_back(scale_ == PlotAxis::Scale::linear  ? at
                        : scale_ == PlotAxis::Scale::logit ? tail
                                                           : decade);
        if (scale_ == PlotAxis::Scale::logarithmic && high_ - low_ < 2.5) {
            ticks.insert(ticks.end(), {decade / 5, decade / 2, decade * 2, decade * 5});
        }
    }
    std::ranges::sort(ticks);
    const auto same = [](double a, double b) { return std::abs(a - b) < 1e-9 * std::abs(a); };
    ticks.erase(std::unique(ticks.begin(), ticks.end(), same), ticks.end());
    std::erase_if(ticks,
                  [&](double tick) { return stretched(tick) < low_ || stretched(tick) > high_; });
    return ticks;
}

}  // namespace coinsim
