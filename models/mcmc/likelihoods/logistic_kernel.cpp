#include <coinsim/models/mcmc/likelihoods/logistic_kernel.hpp>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "coinsim/models/mcmc/likelihoods/logistic_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace coinsim::mcmc::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Margins = hn::CappedTag<double, 8>;

/// e^−|a|. Stopping at e^−700 avoids subnormal numbers, and only lowers log σ.
HWY_INLINE hn::Vec<Margins> lesser_odds(hn::Vec<Margins> margin) {
    const Margins tag;
    return hn::Exp(tag, hn::Neg(hn::Min(hn::Abs(margin), hn::Set(tag, 700))));
}

void to_log_sigmoids(std::span<double> margins) {
    const Margins tag;
    for (std::size_t i = 0; i < margins.size(); i += hn::Lanes(tag)) {
        const auto margin = hn::LoadU(tag, &margins[i]);
        const auto softening = hn::Log1p(tag, lesser_odds(margin));
        hn::StoreU(hn::Sub(hn::Min(margin, hn::Zero(tag)), softening), tag, &margins[i]);
    }
}

/// One logarithm serves a product of factors 1 + e^−|a|, each at most 2.
double sum_log_sigmoids(std::span<const double> margins) {
    const Margins tag;
    auto sum = hn::Zero(tag);
    auto product = hn::Set(tag, 1);
    for (std::size_t i = 0; i < margins.size(); i += hn::Lanes(tag)) {
        const auto margin = hn::LoadU(tag, &margins[i]);
        sum = hn::Add(sum, hn::Min(margin, hn::Zero(tag)));
        product = hn::MulAdd(product, lesser_odds(margin), product);
    }
    return hn::GetLane(hn::SumOfLanes(tag, hn::Sub(sum, hn::Log(tag, product))));
}

}  // namespace coinsim::mcmc::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace coinsim::mcmc {

HWY_EXPORT(to_log_sigmoids);
HWY_EXPORT(sum_log_sigmoids);

void to_log_sigmoids(std::span<double> margins) {
    HWY_DYNAMIC_DISPATCH(to_log_sigmoids)(margins);
}

double sum_log_sigmoids(std::span<const double> margins) {
    return HWY_DYNAMIC_DISPATCH(sum_log_sigmoids)(margins);
}

}  // namespace coinsim::mcmc
#endif
