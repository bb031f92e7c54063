// Reads and writes NumPy's .npy and .npz files.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <coinsim/core/array.hpp>

namespace coinsim {

/// The contents of a .npy file that holds the array.
std::string to_npy(const Array& array);

/// Reads booleans, integers and floats of either byte order, in C or Fortran order. Each type
/// becomes the narrowest of Array's types that holds it. Errors begin with `name`.
Array from_npy(std::string_view contents, const std::string& name);

/// With a `limit`, the result has at most that many entries along the first axis.
Array read_npy(const std::filesystem::path& file, std::optional<std::size_t> limit = {});

/// The names of the arrays in an .npz file.
std::vector<std::string> npz_names(const std::filesystem::path& file);

Array read_npz(const std::filesystem::path& file, const std::string& name,
               std::optional<std::size_t> limit = {});

}  // namespace coinsim
