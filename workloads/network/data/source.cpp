#include <algorithm>
#include <cctype>
#include <cmath>

#include <coinsim/core/raw_values.hpp>
#include <coinsim/workloads/network/data/source.hpp>
#include <coinsim/workloads/network/data/value_survey.hpp>

namespace coinsim::data {
namespace {

std::vector<std::int32_t> label_values(const Array& array, std::size_t count,
                                       const std::string& name) {
    if (array.shape.empty() || array.shape.size() > 2 || array.shape[0] != count ||
        element_count(array.shape) == 0) {
        throw InputError("{}: there are {} inputs, but the labels have the shape {}", name, count,
                         shape_text(array.shape));
    }
    const std::vector<double> values = values_as<double>(array);
    const std::size_t width = values.size() / count;
    std::vector<std::int32_t> labels(count);
    for (std::size_t i = 0; i < count; ++i) {
        const double* row = &values[i * width];
        const double label = width == 1 ? *row : std::max_element(row, row + width) - row;
        if (!(label >= 0 && label < 1e9) || label != std::floor(label)) {
            throw InputError("{}: input {} has the label {}; number the classes from 0", name, i,
                             label);
        }
        labels[i] = static_cast<std::int32_t>(label);
    }
    return labels;
}

template <class T>
void hold_values(std::vector<T> values, Source& source, const std::string& name) {
    const std::size_t size = element_count(source.shape);
    source.holds_bytes = sizeof(T) == 1;
    const ValueSurvey survey = source.holds_bytes ? ValueSurvey() : survey_of<T>(values);
    if (survey.fault) {
        throw InputError("{}: input {} holds the value {}; mend or remove it", name,
                         *survey.fault / size, values[*survey.fault]);
    }
    source.step = survey.step();
    source.read = [all = std::make_shared<std::vector<T>>(std::move(values)), size](
                      std::size_t index, float* out) {
        std::copy_n(all->data() + index * size, size, out);
    };
}

}  // namespace

Source array_source(Array inputs, const std::optional<Array>& labels, const std::string& name) {
    if (inputs.shape.empty() || element_count(inputs.shape) == 0) {
        throw InputError("{}: there are no inputs in it", name);
    }
    Source source{.size = inputs.shape[0], .shape = {inputs.shape.begin() + 1, inputs.shape.end()}};
    if (labels) {
        source.labels = label_values(*labels, source.size, name);
    }
    std::visit([&](auto& values) { hold_values(std::move(values), source, name); }, inputs.values);
    return source;
}

std::string lower_case(std::string text) {
    std::transform(text.begin(), text.end(), text.begin(),
                   [](unsigned char c) { return std::tolower(c); });
    return text;
}

Files folder_entries(const std::filesystem::path& folder) {
    Files entries;
    std::error_code no_folder;
    for (const auto& entry : std::filesystem::directory_iterator(folder, no_folder)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with('.') && name != "__MACOSX") {
            entries.push_back(entry.path());
        }
    }
    std::sort(entries.begin(), entries.end());
    return entries;
}

}  // namespace coinsim::data
