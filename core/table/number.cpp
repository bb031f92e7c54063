#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include <coinsim/core/error.hpp>
#include <coinsim/core/table/number.hpp>

namespace coinsim::table {

namespace {

double plain_number(std::string_view text) {
    double value = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool whole = result.ec == std::errc() && result.ptr == text.data() + text.size();
    return whole && std::isfinite(value) ? value : std::numeric_limits<double>::quiet_NaN();
}

bool all_digits(std::string_view text) {
    return std::ranges::all_of(text, [](char letter) { return letter >= '0' && letter <= '9'; });
}

}  // namespace

double parse_number(std::string_view cell) {
    if (const double value = plain_number(cell); !std::isnan(value) || cell.size() > 64) {
        return value;
    }
    const bool percent = cell.ends_with('%');
    std::string text(trimmed(cell.substr(0, cell.size() - (percent ? 1 : 0))));
    if (constexpr std::string_view minus = "\u2212"; text.starts_with(minus)) {
        text.erase(0, minus.size() - 1).front() = '-';
    } else if (text.starts_with('+') && !text.starts_with("+-")) {
        text.erase(0, 1);
    }
    if (!text.ends_with(',')) {
        std::ranges::replace(text, ',', '.');
    }
    return plain_number(text) / (percent ? 100 : 1);
}

bool is_missing(std::string_view cell) {
    constexpr std::array marks{"",     "na",   "n/a", "#n/a", "<na>", "nan",
                               "-nan", "null", "?",   "-",    "."};
    return cell.size() <= 4 && std::ranges::find(marks, folded(cell)) != marks.end();
}

void DecimalMarks::note(std::string_view number, std::size_t line) {
    const std::string_view digits = number.substr(number.find_first_of("0123456789.,"));
    const std::size_t mark = digits.find_first_of(".,");
    if (mark == std::string_view::npos) {
        return;
    }
    const bool doubtful = mark >= 1 && mark <= 3 && digits[0] != '0' && digits.size() == mark + 4 &&
                          all_digits(digits.substr(mark + 1));
    auto& first = first_[(digits[mark] == ',' ? sure_comma : sure_point) + (doubtful ? 1 : 0)];
    if (!first) {
        first = {number, line};
    }
}

void DecimalMarks::merge(const DecimalMarks& later) {
    for (std::size_t kind = 0; kind < first_.size(); ++kind) {
        first_[kind] = first_[kind] ? first_[kind] : later.first_[kind];
    }
}

void DecimalMarks::require_unambiguous(const std::string& source, char separator) const {
    const auto& point = first_[first_[sure_point] ? sure_point : doubtful_point];
    const auto& comma = first_[first_[sure_comma] ? sure_comma : doubtful_comma];
    if (point && comma) {
        throw InputError(
            "{}: line {} has \"{}\" and line {} has \"{}\". Use one decimal mark "
            "throughout, and no thousands separators.",
            source, point->line, point->text, comma->line, comma->text);
    }
    // Where semicolons separate cells the comma is the usual decimal mark, and elsewhere the point.
    const Kind unusual = separator == ';' ? sure_point : sure_comma;
    if (const auto& doubtful = first_[unusual + 1]; doubtful && !first_[unusual]) {
        throw InputError(
            "{}, line {}: in \"{}\" the mark may separate decimals or thousands. Save "
            "the table with commas between cells, decimal points and no thousands "
            "separators.",
            source, doubtful->line, doubtful->text);
    }
}

}  // namespace coinsim::table
