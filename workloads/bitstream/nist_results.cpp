#include <fmt/core.h>

#include <coinsim/core/parallel.hpp>
#include <coinsim/workloads/bitstream/nist/nist.hpp>
#include <coinsim/workloads/bitstream/scores.hpp>

namespace coinsim {

void add_nist_results(Outcome& outcome, const PackedBits& sequences) {
    std::vector<nist::PValues> results(sequences.flips() >= nist::fewest_flips ? sequences.devices()
                                                                               : 0);
    parallel_for(results.size(), [&](std::size_t device) {
        results[device] = nist::all_tests(sequences.of_device(device));
    });
    const auto tested = static_cast<double>(results.size());
    const auto if_tested = [&](auto value) -> std::optional<double> {
        return results.empty() ? std::nullopt : std::optional<double>(value());
    };
    std::vector<std::string> names(nist::test_names.begin(), nist::test_names.end());
    std::vector<double> passed(names.size());
    double all_passed = 0;
    for (std::size_t test = 0; test < names.size(); ++test) {
        for (const nist::PValues& result : results) {
            passed[test] += result[test] >= nist::significance ? 1 : 0;
        }
        all_passed += passed[test];
        outcome.figures.push_back({fmt::format("nist_{}_p", names[test]),
                                   if_tested([&] { return results[0][test]; }), "",
                                   "p-value of this NIST SP 800-22 test for the first device"});
    }
    outcome.figures.push_back(
        {"nist_pass_share", if_tested([&] { return all_passed / (tested * std::ssize(names)); }),
         "", "Share of NIST p-values of at least 0.01; fair, independent bits give 0.99", true});
    if (!results.empty()) {
        outcome.tables["nist"] = {
            {{"test", "", names},
             {"p_value", "", std::vector(results[0].begin(), results[0].end())},
             {"passed", "", passed},
             {"tested", "", std::vector(names.size(), tested)}},
            true};
    }
}

}  // namespace coinsim
