#include <algorithm>
#include <cmath>

#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/core/table_file.hpp>

namespace coinsim {

TableFile::TableFile(std::string text, std::string source)
    : TableText(std::move(text), std::move(source)) {
    if (rows() * columns() > max_cells) {
        throw InputError("{}: {} rows of {} columns are more than the limit of {} cells",
                         this->source(), rows(), columns(), max_cells);
    }
    values_ = std::make_unique_for_overwrite<double[]>(rows() * columns());
    scan([this](std::size_t row, std::span<const double> cells) {
        std::ranges::copy(cells, &values_[row * columns()]);
    });
}

double TableFile::number(std::size_t row, std::size_t column) const {
    if (std::isnan(value(row, column))) {
        refuse_number(row, column);
    }
    return value(row, column);
}

std::vector<double> TableFile::numbers(std::size_t column) const {
    std::vector<double> result(rows());
    for (std::size_t row = 0; row < rows(); ++row) {
        result[row] = number(row, column);
    }
    return result;
}

std::span<const double> TableFile::numbers() const {
    const std::span<const double> all = values();
    const std::size_t bad =
        std::ranges::find_if(all, [](double cell) { return std::isnan(cell); }) - all.begin();
    if (bad < all.size()) {
        refuse_number(bad / columns(), bad % columns());
    }
    return all;
}

TableFile read_table(const std::filesystem::path& file) {
    return {read_file(file, 2ULL << 30), file.string()};
}

}  // namespace coinsim
