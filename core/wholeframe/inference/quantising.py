"""Turns a torch module into an ONNX graph, with a transformer's linear layers in int8."""

import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

_MARK = "levelled"  # in the names of the nodes to quantise
# The linear layers of one transformer layer, grouped by the input that they share.
_GROUPS = (
    ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"),
    ("self_attn.out_proj",),
    ("mlp.fc1",),
    ("mlp.fc2",),
)


class LevelledLinear(nn.Module):
    """A linear layer whose input fills one int8 range evenly. A few channels and tokens are otherwise 100× the rest."""

    def __init__(self, linear: nn.Linear, channel_scale: Tensor) -> None:
        super().__init__()
        self.shrink, self.bias = nn.Buffer(1 / channel_scale), nn.Buffer(linear.bias.data)
        self.add_module(_MARK, product := nn.Linear(linear.in_features, linear.out_features, False, "meta"))
        product.weight = nn.Parameter(linear.weight.data.mul_(channel_scale), requires_grad=False)

    def forward(self, tokens: Tensor) -> Tensor:
        tokens = tokens * self.shrink
        largest = tokens.abs().amax(-1, keepdim=True).clamp(min=1e-6)
        return self.get_submodule(_MARK)(tokens / largest) * largest + self.bias


@torch.no_grad()
def measure_peaks(layers: Sequence[nn.Module], run: Callable[[], object]) -> Tensor:
    """The largest input of every channel of every group of linear layers, while `run` gives them real inputs."""
    peaks = {layer.get_submodule(names[0]): torch.zeros(()) for layer in layers for names in _GROUPS}

    def note(linear: nn.Module, inputs: tuple[Tensor]) -> None:
        peaks[linear] = peaks[linear].maximum(inputs[0].abs().flatten(0, -2).amax(0))

    hooks = [linear.register_forward_pre_hook(note) for linear in peaks]
    run()
    for hook in hooks:
        hook.remove()
    return torch.cat(list(peaks.values()))


def level(layers: Sequence[nn.Module], peaks: Tensor) -> None:
    """Replaces the linear layers by equal ones that quantise well."""
    for layer in layers:
        for names in _GROUPS:
            linears: list[Any] = [layer.get_submodule(name) for name in names]
            weight_peak = torch.cat([linear.weight for linear in linears]).abs().amax(0)
            input_peak, peaks = peaks.tensor_split([len(weight_peak)])
            scale = (input_peak.float().clamp(min=1e-3) / weight_peak.clamp(min=1e-3)).sqrt()
            for name, linear in zip(names, linears, strict=True):
                layer.set_submodule(name, LevelledLinear(linear, scale))


def export(module: nn.Module, examples: dict[str, tuple[Tensor, list[int]]], target: Path) -> None:
    """`examples` holds each input by name, with those of its axes that vary."""
    inputs = tuple(example for example, _ in examples.values())
    axes = {name: varying for name, (_, varying) in examples.items()}
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            module, inputs, target, input_names=[*axes], dynamic_axes=axes, opset_version=20, dynamo=False
        )


def quantise(graph: Path) -> None:
    """Weights get seven bits, since processors without VNNI overflow on eight."""
    import onnx
    from onnxruntime.quantization import quantize_dynamic

    model = onnx.load(graph)
    products = [node.name for node in model.graph.node if node.op_type == "MatMul" and f"/{_MARK}/" in node.name]
    quantize_dynamic(model, graph, ["MatMul"], per_channel=True, reduce_range=True, nodes_to_quantize=products)
