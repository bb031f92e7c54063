#include <algorithm>
#include <functional>
#include <numeric>

#include <coinsim/core/error.hpp>
#include <coinsim/workloads/mcmc/data/observations.hpp>
#include <coinsim/workloads/mcmc/data/principal_components.hpp>
#include <coinsim/workloads/network/data/data_set.hpp>

namespace coinsim::mcmc {
namespace {

constexpr std::size_t most_pixels = 4096;

std::vector<std::size_t> images_of_classes(const DataSet& images, const DataKeys& keys) {
    const std::span<const std::int32_t> labels = images.labels();
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < labels.size() && chosen.size() != keys.limit; ++i) {
        if (std::ranges::count(keys.classes, labels[i]) > 0) {
            chosen.push_back(i);
        }
    }
    for (const std::int32_t label : keys.classes) {
        if (std::ranges::none_of(chosen, [&](std::size_t i) { return labels[i] == label; })) {
            throw InputError("{}: no image in use has the label {}. Change workload.classes{}.",
                             keys.data.string(), label, keys.limit ? " or workload.limit" : "");
        }
    }
    return chosen;
}

}  // namespace

Observations observations_from_images(const DataKeys& keys) {
    const Shape shape = prepared_shape(keys.data, Split::test, {});
    const auto pixels = std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
    if (pixels > most_pixels) {
        throw InputError("{}: an image has {} values, and the limit is {}. Use smaller images.",
                         keys.data.string(), pixels, most_pixels);
    }
    const DataSet images = open_data(keys.data, Split::test, {}, shape, {});
    const std::vector<std::size_t> chosen = images_of_classes(images, keys);
    if (keys.components > std::min(pixels, chosen.size() - 1)) {
        throw InputError(
            "{}: workload.components is {}, but these images have at most {}. Lower it.",
            keys.data.string(), keys.components, std::min(pixels, chosen.size() - 1));
    }
    Observations observations{
        .source = keys.data.string(),
        .target_name = fmt::format("is_{}", keys.classes[1]),
        .description = fmt::format("class {} rather than {}", keys.classes[1], keys.classes[0])};
    std::vector<float> values(chosen.size() * pixels);
    for (std::size_t n = 0; n < chosen.size(); ++n) {
        images.read(chosen[n], 1, std::span(values).subspan(n * pixels, pixels));
        observations.target.push_back(images.labels()[chosen[n]] == keys.classes[1] ? 1 : 0);
    }
    observations.predictors = principal_components(std::move(values), pixels, keys.components);
    for (std::size_t j = 1; j <= keys.components; ++j) {
        observations.predictor_names.push_back(fmt::format("pc{}", j));
    }
    return observations;
}

}  // namespace coinsim::mcmc
