#!/usr/bin/env python3
"""Writes vgg16.onnx and imagenet_classes.txt into the current folder. Needs torch, timm, onnx."""

from pathlib import Path

import timm
import torch
import torchvision
from timm.data import ImageNetInfo


def load_vgg16() -> torch.nn.Module:
    """torchvision's network and weights. timm keeps two of its dense layers as convolutions."""
    stored = timm.create_model("vgg16.tv_in1k", pretrained=True)
    network: torch.nn.Module = torchvision.models.vgg16()
    for ours, theirs in zip(network.parameters(), stored.parameters(), strict=True):
        ours.data = theirs.data.reshape(ours.shape)
    return network.eval()


if __name__ == "__main__":
    torch.onnx.export(load_vgg16(), (torch.zeros(1, 3, 224, 224),), "vgg16.onnx", dynamo=False)
    Path("imagenet_classes.txt").write_text("\n".join(ImageNetInfo().label_names()) + "\n")
