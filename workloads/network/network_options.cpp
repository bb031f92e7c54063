#include <coinsim/workloads/network/network_options.hpp>

namespace coinsim {

void NetworkOptions::declare(Parameters& parameters) {
    declare_inputs(parameters);
    declare_sampling(parameters);
}

void NetworkOptions::declare_inputs(Parameters& parameters) {
    parameters.add("network", network, "The trained network, as an ONNX file").required();
    parameters.add("data", data, "The inputs and their labels; a name means the test split")
        .or_name()
        .required();
    parameters.add("limit", limit, "Use only the first so many inputs").at_least(1);
    parameters.add("missed_by", missed_by,
                   "Another network; only the inputs that it gets wrong are kept, as a hard set");
    preprocessing.declare(parameters);
    parameters
        .add("calibration_data", calibration_data,
             "Unlabelled inputs that set scales and ranges; null is the training split, or else "
             "the data")
        .or_name()
        .only_if([this] { return is_sampled(); }, "workload.sampling is not \"none\"");
    parameters.add("ood_data", ood_data, "Inputs from another distribution, for ood_auroc")
        .or_name();
}

void NetworkOptions::declare_sampling(Parameters& parameters) {
    const auto sampled = [this] { return is_sampled(); };
    const auto synapses = [this] { return sampling == Sampling::synapse; };
    const char* when_sampled = "workload.sampling is not \"none\"";
    const char* when_synapses = "workload.sampling is \"synapse\"";
    parameters.choice("sampling", sampling, {"synapse", "neuron_dropout", "weight_dropout", "none"},
                      "What the coins decide");
    parameters
        .add(
            "layers", layers,
            "The layers with coins: \"all\", \"dense\", \"convolutions\", names, or numbers from 1 "
            "(-1 is the last). By default all, or for dropout the dense ones after the first")
        .only_if(sampled, when_sampled);
    parameters
        .choice("kernel_sampling", kernel_sampling, {"per_input", "per_use"},
                "Whether a convolution's coins flip once for each sample of an input, or at every "
                "position")
        .only_if([this] { return has_cell_coins(); },
                 "workload.sampling is \"synapse\" or \"weight_dropout\"");
    parameters.add("samples", samples, "Samples of the network for each input")
        .at_least(1)
        .at_most(1e7)
        .only_if(sampled, when_sampled);
    parameters.choice("combine", combine, {"vote", "softmax"},
                      "Whether each sample casts one vote, or adds its softmax output");
    parameters
        .add("stop_confidence", stop_confidence,
             "Stop sampling an input once its winner is this certain; null never stops")
        .at_least(0.5)
        .at_most(1 - 1e-9)
        .only_if([this] { return is_sampled() && combine == Combine::vote; },
                 "the network is sampled and workload.combine is \"vote\"");
    parameters.add("dropout_rate", dropout_rate, "The chance that a neuron or weight is dropped")
        .at_least(0)
        .at_most(0.999)
        .only_if([=] { return sampled() && !synapses(); }, "workload.sampling is a dropout");
    parameters
        .choice("weight_scaling", weight_scaling, {"auto", "none"},
                "Whether a network that was not trained for coins gets row and column scales")
        .only_if(synapses, when_synapses);
    parameters
        .add("coins_per_synapse", coins_per_synapse, "Coins that are averaged for each weight")
        .at_least(1)
        .at_most(1024)
        .only_if(synapses, when_synapses);
}

}  // namespace coinsim
