#include <algorithm>

#include <coinsim/core/error.hpp>
#include <coinsim/workloads/network/data/layout.hpp>
#include <coinsim/workloads/network/data/normalisation.hpp>

namespace coinsim::data {
namespace {

/// Spreads one number, or one for each channel, over every value of an input.
std::vector<double> for_each_value(const std::vector<double>& given, double otherwise,
                                   const Source& source, std::string_view key) {
    const std::size_t size = element_count(source.shape);
    const std::size_t channels = channel_count(source.shape, source.channel_order);
    if (given.size() > 1 && given.size() != size && given.size() != channels) {
        throw InputError(
            "\"{}\" has {} values; for inputs of shape {} give one, or one for each channel or "
            "feature",
            key, given.size(), shape_text(source.shape));
    }
    std::vector<double> spread(size, otherwise);
    for (std::size_t i = 0; i < size && !given.empty(); ++i) {
        const bool cycles = source.channel_order == ChannelOrder::last;
        spread[i] = given[cycles ? i % given.size() : i / (size / given.size())];
    }
    return spread;
}

std::string numbers_in_words(std::string_view lead, const std::vector<double>& numbers) {
    if (numbers.size() > 4) {
        return fmt::format("{} a value for each feature", lead);
    }
    std::string text;
    for (const double number : numbers) {
        text += fmt::format("{}{:g}", text.empty() ? "" : ", ", number);
    }
    return numbers.empty()
               ? ""
               : fmt::format("{} {}", lead, numbers.size() > 1 ? '(' + text + ')' : text);
}

}  // namespace

Normalisation::Normalisation(const Source& source, const DataOptions& options) {
    const double scale = options.input_scale.value_or(source.holds_bytes ? 1.0 / 255 : 1);
    const std::vector<double> mean = for_each_value(options.input_mean, 0, source, "input_mean");
    const std::vector<double> spread = for_each_value(options.input_std, 1, source, "input_std");
    for (std::size_t i = 0; i < mean.size(); ++i) {
        factors_.push_back(static_cast<float>(scale / spread[i]));
        offsets_.push_back(static_cast<float>(mean[i] / spread[i]));
    }
    if (source.step && std::count(offsets_.begin(), offsets_.end(), 0) == std::ssize(offsets_) &&
        std::count(factors_.begin(), factors_.end(), factors_[0]) == std::ssize(factors_)) {
        step = static_cast<float>(*source.step * factors_[0]);
    }
    description = source.holds_bytes ? "bytes" : "values";
    description += scale == 1           ? " as stored"
                   : scale == 1.0 / 255 ? " divided by 255"
                                        : fmt::format(" times {:g}", scale);
    description += numbers_in_words(", less", options.input_mean) +
                   numbers_in_words(", divided by", options.input_std);
}

void Normalisation::apply(float* values) const {
    for (std::size_t i = 0; i < factors_.size(); ++i) {
        values[i] = values[i] * factors_[i] - offsets_[i];
    }
}

}  // namespace coinsim::data
