#include <iterator>

#include <coinsim/core/error.hpp>
#include <coinsim/workloads/mcmc/data/observations.hpp>

namespace coinsim::mcmc {

void DataKeys::declare(Parameters& parameters) {
    const auto is_table = [this] { return !names_images(); };
    parameters.add("data", data, "A table, or with classes a set of images").or_name().required();
    parameters.add("target", target, "The table's column to explain")
        .only_if(is_table, "workload.data is a table");
    parameters
        .add("predictors", predictors, "The table's columns to use; by default all the others")
        .only_if(is_table, "workload.data is a table");
    parameters.add("limit", limit, "Use only the first points")
        .at_least(1)
        .at_most(Observations::most_points);
    parameters.add("classes", classes, "Two labels of a set of images; the second counts as 1");
    parameters.add("components", components, "How many principal components of the images to use")
        .at_least(1)
        .at_most(Observations::most_predictors)
        .only_if([this] { return names_images(); }, "workload.classes is set");
    parameters.then([this] {
        if (names_images() && (classes.size() != 2 || classes[0] == classes[1])) {
            throw InputError("workload.classes must be two different labels, such as [7, 9].");
        }
    });
}

Observations load_observations(const DataKeys& keys, Response response) {
    if (keys.names_images() && response != Response::binary) {
        throw InputError(
            "workload.classes gives a two-valued target, but workload.model needs a continuous "
            "one. Use \"logistic\".");
    }
    if (!keys.names_images() && keys.data.is_relative()) {
        throw InputError(
            "workload.data is \"{}\", but there is no such table. For a set of images, pick two "
            "labels with workload.classes.",
            keys.data.string());
    }
    return keys.names_images() ? observations_from_images(keys)
                               : observations_from_table(keys, response);
}

std::string to_csv(const Observations& observations) {
    std::string text = observations.target_name;
    const auto out = std::back_inserter(text);
    for (const std::string& name : observations.predictor_names) {
        fmt::format_to(out, ",{}", name);
    }
    auto value = observations.predictors.begin();
    for (const double target : observations.target) {
        fmt::format_to(out, "\n{}", target);
        for (std::size_t j = 0; j < observations.predictor_names.size(); ++j) {
            fmt::format_to(out, ",{}", *value++);
        }
    }
    return text + '\n';
}

}  // namespace coinsim::mcmc
