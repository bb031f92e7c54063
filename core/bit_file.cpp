#include <algorithm>

#include <coinsim/core/bit_file.hpp>
#include <coinsim/core/error.hpp>
#include <coinsim/core/files.hpp>
#include <coinsim/core/npy.hpp>
#include <coinsim/core/table/bit_columns.hpp>

namespace coinsim {

namespace {

std::string ending_of(const std::filesystem::path& file) {
    return table::folded(file.extension().string());
}

template <class Level>
std::vector<std::uint8_t> bits_from_levels(const std::vector<Level>& levels,
                                           const std::string& source) {
    const auto first_low = std::ranges::find_if(levels, [](Level level) { return level != 1; });
    const double low = first_low != levels.end() && *first_low < Level{} ? -1 : 0;
    const auto bad =
        std::ranges::find_if(levels, [&](Level level) { return level != 1 && level != low; });
    if (bad != levels.end()) {
        throw InputError(
            "{}: entry {} is {}, which is not a bit. Save 0 and 1, or -1 and 1; "
            "packed bytes go in a .bin file.",
            source, bad - levels.begin(), *bad);
    }
    std::vector<std::uint8_t> bits(levels.size());
    std::ranges::transform(levels, bits.begin(), [](Level level) { return level == 1; });
    return bits;
}

BitRecord bits_from_array(const Array& array, const std::string& source) {
    const std::vector<std::size_t>& shape = array.shape;
    if (shape.empty() || shape.size() > 2) {
        throw InputError("{}: the array has {} axes. Save flips, or devices × flips.", source,
                         shape.size());
    }
    const std::size_t devices = shape.size() == 2 && shape[1] > 1 ? shape[0] : 1;
    if (devices > 1 && devices > shape[1]) {
        throw InputError(
            "{}: the shape ({}, {}) means more devices than flips. Save the transpose.", source,
            shape[0], shape[1]);
    }
    return {devices,
            std::visit([&](const auto& levels) { return bits_from_levels(levels, source); },
                       array.values)};
}

PackedBits bits_from_bytes(std::string_view bytes, const std::string& source) {
    if (std::ranges::all_of(bytes, [](unsigned char byte) { return byte <= 1; }) &&
        bytes.find('\1') != std::string_view::npos) {
        return PackedBits::from_bytes(
            1, {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
    }
    if (bytes.size() > BitRecord::max_bits / 8) {
        throw InputError("{}: more than the limit of {} bits", source, BitRecord::max_bits);
    }
    return PackedBits::from_octets(bytes);
}

/// Whether the rows are one stream of digits, such as 0110 or a single line 0,1,1,0.
bool is_digit_run(std::span<const table::Record> rows) {
    if (rows.empty()) {
        return false;
    }
    const std::string_view first = table::trimmed(rows[0].text);
    const bool grouped = first.size() > 2 && first.find_first_not_of("01") > 2;
    return (grouped && first.find_first_not_of("01 \t") == std::string_view::npos) ||
           (rows.size() == 1 && first.find_first_not_of("01 \t,;") == std::string_view::npos);
}

BitRecord bits_from_digits(std::span<const table::Record> rows, const std::string& source) {
    BitRecord record;
    for (const table::Record& row : rows) {
        for (const char letter : row.text.starts_with('#') ? "" : table::trimmed(row.text)) {
            if (letter == '0' || letter == '1') {
                record.bits.push_back(letter - '0');
            } else if (std::string_view(" \t,;").find(letter) == std::string_view::npos) {
                throw InputError("{}, line {}: \"{}\" holds more than the digits 0 and 1", source,
                                 row.line, table::excerpt(row.text.substr(row.text.find(letter))));
            }
        }
    }
    return record;
}

BitRecord bits_from_text(std::string text, const std::string& source,
                         const std::optional<std::string>& column) {
    if (!column) {
        const std::vector<table::Record> records = table::split_records(text, source);
        const auto below_title = std::ranges::find_if(records, [](const table::Record& record) {
            return record.text.find_first_not_of("0123456789eE+-.,;| \t") == std::string_view::npos;
        });
        if (const std::span rows(below_title, records.end()); is_digit_run(rows)) {
            return bits_from_digits(rows, source);
        }
    }
    return table::bit_columns(TableFile(std::move(text), source), column);
}

}  // namespace

bool is_binary_bit_file(const std::filesystem::path& file) {
    const std::string ending = ending_of(file);
    return ending == ".npy" || ending == ".bin";
}

BitRecord parse_bit_file(std::string contents, const std::filesystem::path& file,
                         const std::optional<std::string>& column) {
    const std::string source = file.string();
    const std::string ending = ending_of(file);
    if (column && is_binary_bit_file(file)) {
        throw InputError("{}: the file is not a table, so it has no column \"{}\"", source,
                         *column);
    }
    BitRecord record = ending == ".npy" ? bits_from_array(from_npy(contents, source), source)
                       : ending == ".bin"
                           ? BitRecord{.bits = bits_from_bytes(contents, source).to_bytes()}
                           : bits_from_text(std::move(contents), source, column);
    if (record.bits.empty()) {
        throw InputError("{}: the file holds no bits", source);
    }
    return record;
}

BitRecord read_bit_file(const std::filesystem::path& file,
                        const std::optional<std::string>& column) {
    return parse_bit_file(read_file(file, BitRecord::max_bits), file, column);
}

PackedRecord read_packed_bits(const std::filesystem::path& file,
                              const std::optional<std::string>& column) {
    if (!column && ending_of(file) == ".bin" && size_of_file(file) > 0) {
        return {bits_from_bytes(read_file(file, BitRecord::max_bits), file.string())};
    }
    const BitRecord record = read_bit_file(file, column);
    return {PackedBits::from_bytes(record.devices, record.bits), record.period_s};
}

}  // namespace coinsim
