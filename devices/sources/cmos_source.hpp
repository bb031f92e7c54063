// A pseudo-random coin in CMOS: a generator, which a row may share, and a comparator in each cell.
#pragma once

#include <coinsim/devices/cmos/register_flipper.hpp>
#include <coinsim/devices/coin_source.hpp>

namespace coinsim {

class CmosSource : public CoinSource {
public:
    void declare(Parameters& parameters) override;

    bool has_flipper() const override { return true; }
    std::unique_ptr<Flipper> flipper(const PatchSite& site) const override {
        return register_flipper(generator, site);
    }

    std::vector<Cost> events(const Operation& operation) const override;
    std::vector<Cost> parts(const Operation& operation) const override;

protected:
    /// What one generator is built of, and how often it is clocked for a flip.
    struct Circuit {
        double flip_flops = 0;
        double xor_gates = 0;
        double clocks = 1;
    };

    Generator generator;
    Circuit circuit;
    int comparator_bits = 0;

private:
    double generators_per_cell(const ArrayShape& shape) const;
};

}  // namespace coinsim
