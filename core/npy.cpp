#include <algorithm>
#include <cstdio>
#include <cstring>
#include <memory>
#include <sstream>
#include <type_traits>

#include <zip.h>

#include <coinsim/core/npy.hpp>
#include <coinsim/core/raw_values.hpp>
#include <coinsim/core/strided.hpp>

namespace coinsim {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";

struct NpyHeader {
    RawType type;
    bool fortran_order = false;
    std::vector<std::size_t> shape;
};

/// The Python dictionary that follows the magic string.
std::string read_npy_dictionary(const ByteReader& reader) {
    const std::vector<char> start = reader.read<char>(npy_magic.size() + 2);
    if (!std::equal(npy_magic.begin(), npy_magic.end(), start.begin())) {
        throw InputError("{}: this is not a NumPy array; write it with numpy.save", reader.name);
    }
    const bool is_version_1 = start[npy_magic.size()] == 1;
    const Array length = read_raw_values(reader, {.bytes = is_version_1 ? 2U : 4U}, {});
    const std::vector<char> text =
        reader.read<char>(std::min<std::size_t>(values_as<std::size_t>(length)[0], 1U << 20));
    return {text.begin(), text.end()};
}

/// The text from the value of `key` on; empty if there is no such key.
std::string npy_entry(const std::string& dictionary, std::string_view key) {
    const std::size_t colon = dictionary.find(':', dictionary.find(key));
    const std::size_t start = dictionary.find_first_not_of(": ", colon);
    return start == std::string::npos ? "" : dictionary.substr(start);
}

NpyHeader read_npy_header(const ByteReader& reader) {
    const std::string dictionary = read_npy_dictionary(reader);
    NpyHeader header{.fortran_order = npy_entry(dictionary, "fortran_order").starts_with("True")};
    char order = 0;
    if (std::sscanf(npy_entry(dictionary, "descr").c_str(), "%*1['\"]%c%c%3zu", &order,
                    &header.type.kind, &header.type.bytes) != 3) {
        throw InputError("{}: the array does not hold plain numbers; save it as integers or floats",
                         reader.name);
    }
    header.type.order = order == '>' ? std::endian::big : std::endian::little;
    std::string lengths = npy_entry(dictionary, "shape");
    std::replace_if(
        lengths.begin(), lengths.end(), [](char c) { return c == '(' || c == ',' || c == 'L'; },
        ' ');
    std::istringstream stream(lengths);
    for (std::size_t length = 0; header.shape.size() < 32 && stream >> length;) {
        header.shape.push_back(length);
    }
    stream.clear();
    if (stream.get() != ')') {
        throw InputError("{}: the array's shape is damaged; save the file again", reader.name);
    }
    return header;
}

/// The leading part, of this shape, of an array whose values are in Fortran order.
Array from_fortran_order(const Array& stored, const std::vector<std::size_t>& shape) {
    auto strides = strides_of(std::vector(stored.shape.rbegin(), stored.shape.rend()));
    std::reverse(strides.begin(), strides.end());
    return std::visit(
        [&](const auto& values) {
            std::decay_t<decltype(values)> ordered(checked_count(shape, 1, ""));
            if (!ordered.empty()) {
                copy_strided(values.data(), shape, strides, ordered.data());
            }
            return Array{shape, std::move(ordered)};
        },
        stored.values);
}

Array read_npy_array(const ByteReader& reader, std::optional<std::size_t> limit) {
    const NpyHeader header = read_npy_header(reader);
    std::vector<std::size_t> shape = header.shape;
    if (limit && !shape.empty()) {
        shape[0] = std::min(shape[0], *limit);
    }
    if (header.fortran_order) {
        return from_fortran_order(read_raw_values(reader, header.type, header.shape), shape);
    }
    return read_raw_values(reader, header.type, shape);
}

auto open_npz(const std::filesystem::path& file) {
    int code = 0;
    std::unique_ptr<zip_t, void (*)(zip_t*)> archive(zip_open(file.c_str(), ZIP_RDONLY, &code),
                                                     zip_discard);
    if (!archive) {
        throw InputError("{}: {}", file.string(),
                         code == ZIP_ER_NOENT ? "there is no such file"
                                              : "not a whole .npz file; write it with numpy.savez");
    }
    return archive;
}

template <class T>
std::string npy_contents(const std::vector<std::size_t>& shape, const std::vector<T>& values) {
    const char kind = std::is_floating_point_v<T> ? 'f' : std::is_signed_v<T> ? 'i' : 'u';
    const char order = std::endian::native == std::endian::little ? '<' : '>';
    std::string dictionary = fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': (",
                                         sizeof(T) == 1 ? '|' : order, kind, sizeof(T));
    for (const std::size_t length : shape) {
        dictionary += fmt::format("{}, ", length);
    }
    dictionary += ")}";
    // The values start on a multiple of 64 bytes.
    dictionary.append(63 - (npy_magic.size() + 4 + dictionary.size()) % 64, ' ').push_back('\n');
    std::string contents(npy_magic);
    contents += {1, 0, static_cast<char>(dictionary.size() % 256),
                 static_cast<char>(dictionary.size() / 256)};
    contents += dictionary;
    contents.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
    return contents;
}

}  // namespace

std::string to_npy(const Array& array) {
    return std::visit([&](const auto& values) { return npy_contents(array.shape, values); },
                      array.values);
}

Array from_npy(std::string_view contents, const std::string& name) {
    return read_npy_array(memory_reader(contents, name), {});
}

Array read_npy(const std::filesystem::path& file, std::optional<std::size_t> limit) {
    return read_npy_array(file_reader(file), limit);
}

std::vector<std::string> npz_names(const std::filesystem::path& file) {
    const auto archive = open_npz(file);
    std::vector<std::string> names;
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive.get(), 0); ++i) {
        const char* name = zip_get_name(archive.get(), i, 0);
        if (name != nullptr && std::string_view(name).ends_with(".npy")) {
            names.emplace_back(name, std::strlen(name) - 4);
        }
    }
    return names;
}

Array read_npz(const std::filesystem::path& file, const std::string& name,
               std::optional<std::size_t> limit) {
    const auto archive = open_npz(file);
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(
        zip_fopen(archive.get(), (name + ".npy").c_str(), 0), zip_fclose);
    const std::string place = fmt::format("{}, array \"{}\"", file.string(), name);
    if (!entry) {
        throw InputError("{}: {}", place, zip_strerror(archive.get()));
    }
    const auto fill = [&](char* buffer, std::size_t bytes) -> std::size_t {
        const zip_int64_t filled = zip_fread(entry.get(), buffer, bytes);
        if (filled < 0) {
            throw InputError("{}: the file is damaged: {}", place, zip_file_strerror(entry.get()));
        }
        return filled;
    };
    Array array = read_npy_array({place, fill}, limit);
    char past_end = 0;
    fill(&past_end, 1);  // Reaching the end verifies the checksum.
    return array;
}

}  // namespace coinsim
