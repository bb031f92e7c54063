// Sampled networks.
