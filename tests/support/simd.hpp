// Repeats a check on every instruction set that both the build and this processor have.
#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace coinsim::test {

template <class Check>
void on_every_simd_target(Check&& check) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
        hwy::SetSupportedTargetsForTest(0);
    }
}

}  // namespace coinsim::test
