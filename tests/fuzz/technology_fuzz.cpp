#include <cmath>

#include <coinsim/core/configure.hpp>
#include <coinsim/models/technology.hpp>

#include "target.hpp"

void coinsim::fuzz::parse(std::string_view input) {
    as_file("technology.json", input);
    Technology technology;
    configure_from_text(technology, R"({"file": "technology.json"})");
    const double price = technology.price("bias_hold_j").value;
    require(std::isfinite(price) && price >= 0);
}
