#include <coinsim/core/npy.hpp>

#include "target.hpp"

void coinsim::fuzz::parse(std::string_view input) {
    if (input.starts_with("PK")) {
        const std::filesystem::path file = as_file("a.npz", input);
        for (const std::string& name : npz_names(file)) {
            read_npz(file, name, 3);
        }
        return;
    }
    const Array array = from_npy(input, "a.npy");
    require(from_npy(to_npy(array), "again.npy").shape == array.shape);
}
