#include <algorithm>

#include <boost/locale/encoding_utf.hpp>

#include <coinsim/core/error.hpp>
#include <coinsim/core/table/cells.hpp>

namespace coinsim::table {

namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::size_t max_records = std::size_t{1} << 26;

/// The quote that closes the one at `open`; "" stands for a quote inside.
std::size_t closing_quote(std::string_view text, std::size_t open) {
    std::size_t at = text.find('"', open + 1);
    while (at != nowhere && text.substr(at + 1).starts_with('"')) {
        at = text.find('"', at + 2);
    }
    return at;
}

/// Where the record at the start of `text` ends, or `nowhere` if a quote stays open.
std::size_t record_end(std::string_view text, char newline) {
    const auto line_end = [&](std::size_t from) {
        return std::min(text.find(newline, from), text.size());
    };
    std::size_t end = line_end(0);
    std::size_t quote = text.starts_with('#') ? nowhere : text.substr(0, end).find('"');
    while (quote != nowhere) {
        if (quote == 0 || std::string_view(",;|\t ").find(text[quote - 1]) != nowhere) {
            quote = closing_quote(text, quote);
            if (quote == nowhere) {
                return nowhere;
            }
            end = quote > end ? line_end(quote) : end;
        }
        quote = text.substr(0, end).find('"', quote + 1);
    }
    return end;
}

}  // namespace

std::vector<Record> split_records(std::string_view text, const std::string& source) {
    if (text.find('\0') != nowhere) {
        throw InputError(
            "{}: this is not UTF-8 text; it may be UTF-16 or a workbook. Save it as "
            "\"CSV UTF-8\".",
            source);
    }
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    const char newline = text.find('\n') == nowhere ? '\r' : '\n';
    std::vector<Record> records;
    for (std::size_t line = 1; !text.empty(); ++line) {
        const std::size_t end = record_end(text, newline);
        if (end == nowhere) {
            throw InputError("{}, line {}: a quote is never closed in \"{}\"", source, line,
                             excerpt(text.substr(0, text.find(newline))));
        }
        const std::string_view record = text.substr(0, end);
        if (trimmed(record).find_first_not_of(",;|\"\t\r \x1A") != nowhere) {
            records.push_back({record.substr(0, record.find_last_not_of('\r') + 1), line});
        }
        if (records.size() > max_records) {
            throw InputError("{}: more than the limit of {} rows", source, max_records);
        }
        line += record.find(newline) == nowhere ? 0 : std::ranges::count(record, newline);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return records;
}

CellCursor::CellCursor(std::string_view record, char separator)
    : rest_(separator == ' ' ? trimmed(record) : record), separator_(separator) {}

std::string_view CellCursor::next() {
    while (rest_.starts_with(' ')) {
        rest_.remove_prefix(1);
    }
    const std::size_t close = rest_.starts_with('"') ? closing_quote(rest_, 0) : nowhere;
    const std::size_t end = rest_.find(separator_, close == nowhere ? 0 : close);
    const std::string_view cell = trimmed(rest_.substr(0, end));
    done_ = end == nowhere;
    rest_.remove_prefix(done_ ? rest_.size() : end + 1);
    return close != nowhere && close + 1 == cell.size() ? trimmed(cell.substr(1, close - 1)) : cell;
}

std::vector<std::string_view> split_cells(std::string_view record, char separator) {
    std::vector<std::string_view> cells;
    for (CellCursor cursor(record, separator); !cursor.done();) {
        cells.push_back(cursor.next());
    }
    return cells;
}

std::string_view trimmed(std::string_view text) {
    for (std::size_t before = nowhere; text.size() != before;) {
        before = text.size();
        for (const std::string_view blank : {" ", "\t", "\u00A0"}) {
            text.remove_prefix(text.starts_with(blank) ? blank.size() : 0);
            text.remove_suffix(text.ends_with(blank) ? blank.size() : 0);
        }
    }
    return text;
}

std::string folded(std::string_view text) {
    std::string result;
    for (const char letter : trimmed(text)) {
        if (letter != ' ' && letter != '_' && letter != '\n' && letter != '\r') {
            result += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
        }
    }
    return result;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t length = 60;
    auto shown = boost::locale::conv::utf_to_utf<char>(std::string(text.substr(0, length)));
    std::ranges::replace_if(
        shown, [](unsigned char letter) { return letter < ' '; }, ' ');
    return text.size() > length ? shown + "..." : shown;
}

std::string cell_text(std::string_view cell, const std::string& source, std::size_t line) {
    std::string text;
    for (std::size_t at = 0; at < cell.size(); at += cell.substr(at, 2) == "\"\"" ? 2 : 1) {
        text += cell[at];
    }
    if (boost::locale::conv::utf_to_utf<char>(text) != text) {
        throw InputError("{}, line {}: \"{}\" is not UTF-8 text. Save the file as \"CSV UTF-8\".",
                         source, line, excerpt(cell));
    }
    return text;
}

}  // namespace coinsim::table
