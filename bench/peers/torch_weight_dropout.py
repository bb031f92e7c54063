"""Weight dropout in VGG16's last two layers. Prints the seconds for 100 samples of one image.

All that comes before those layers runs once. Ten samples are timed, and start-up is left out.
"""

import time

import torch
import torchvision
from torch.nn import functional

with torch.device("meta"):
    network = torchvision.models.vgg16()
network = network.to_empty(device="cpu").eval().requires_grad_(False)
for parameter in network.parameters():
    parameter.fill_(1e-3)
first, second, third = network.classifier[::3]
masks = [torch.empty_like(layer.weight) for layer in (second, third)]

with torch.inference_mode():
    for _ in range(2):
        start = time.perf_counter()
        hidden = first(network.features(torch.rand(1, 3, 224, 224)).flatten(1)).relu()
        middle = time.perf_counter()
        for _ in range(10):
            kept = [
                masks[0].bernoulli_(0.5).mul_(second.weight),
                masks[1].bernoulli_(0.5).mul_(third.weight),
            ]
            x = functional.linear(2 * hidden, kept[0], second.bias).relu()
            functional.linear(2 * x, kept[1], third.bias).softmax(1)
print(middle - start + 10 * (time.perf_counter() - middle))
