"""The training loop and the layers that the three networks share."""

from collections.abc import Callable
from pathlib import Path

import click
import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.optim.lr_scheduler import OneCycleLR

from tools.training.muon import Muon
from vision.geometry import Floats, Image
from vision.nets import MODELS

STEEPEST = 3.0  # the longest gradient, so that one odd batch cannot undo the training
WEIGHT_DECAY = 0.04
Batches = Callable[[], tuple[Floats, Floats]]


def convolutions(channels: int, *layers: tuple[int, ...]) -> nn.Sequential:
    """Each layer is (channels, stride) or (channels, stride, dilation)."""
    stack: list[nn.Module] = []
    for out, stride, *rest in layers:
        dilation = rest[0] if rest else 1
        stack += [
            nn.Conv2d(channels, out, 3, stride, dilation, dilation, bias=False),
            nn.BatchNorm2d(out),
            nn.ReLU(inplace=True),
        ]
        channels = out
    return nn.Sequential(*stack)


def dense(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Flatten(),
        nn.Linear(inputs, hidden, bias=False),
        nn.BatchNorm1d(hidden),
        nn.ReLU(),
        nn.Linear(hidden, outputs),
    )


def plain_network(
    channels: int, layers: tuple[tuple[int, int], ...], head: tuple[int, int, int]
) -> nn.Sequential:
    """Convolutions and then dense layers, as above but with no norms, as a shipped network is."""
    stack: list[nn.Module] = []
    for out, stride in layers:
        stack += [nn.Conv2d(channels, out, 3, stride, 1), nn.ReLU(inplace=True)]
        channels = out
    inputs, hidden, outputs = head
    stack += [nn.Flatten(), nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs)]
    return nn.Sequential(*stack)


def with_shipped_weights(net: nn.Sequential, model: str) -> nn.Sequential:
    stored = onnx.load(MODELS / f"{model}.onnx").graph.initializer
    net.load_state_dict({one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in stored})
    return net


def load(folder: Path, kind: str) -> tuple[Image, Floats]:
    sets = [np.load(path) for path in sorted(folder.glob(f"{kind}-*.npz"))]
    if not sets:
        raise click.ClickException(f"{folder} holds no {kind} pictures: render them first")
    return (
        np.concatenate([part["pictures"] for part in sets]),
        np.concatenate([part["labels"] for part in sets]),
    )


def masked_mean(losses: Tensor, mask: Tensor) -> Tensor:
    return (losses * mask).sum() / mask.sum().clamp(min=1)


def _optimisers(net: nn.Module, muon: bool) -> list[torch.optim.Optimizer]:
    """Muon suits only the weights of the hidden layers, so Adam always has the rest."""
    hidden = [weight for weight in net.parameters() if weight.ndim > 1][:-1] if muon else []
    rest = [weight for weight in net.parameters() if all(weight is not own for own in hidden)]
    adam = torch.optim.AdamW(rest, weight_decay=WEIGHT_DECAY, fused=True)
    return [adam, Muon(hidden, WEIGHT_DECAY)] if muon else [adam]


def fit(
    net: nn.Module,
    batch: Batches,
    losses: Callable[[Tensor, Tensor], dict[str, Tensor]],
    steps: int,
    peak_rate: float,
    target: Path,
    muon: bool,
) -> None:
    """Trains the network and writes it as ONNX, a tenth of the way at a time."""
    net.to(memory_format=torch.channels_last)
    optimisers = _optimisers(net, muon)
    schedules = [
        OneCycleLR(optimiser, peak_rate, steps, pct_start=0.1, cycle_momentum=not muon)
        for optimiser in optimisers
    ]
    history = []
    half_precision = torch.cpu._is_avx512_bf16_supported()  # where it is the faster
    for step in range(1, steps + 1):
        inputs, labels = (torch.from_numpy(part) for part in batch())
        with torch.autocast("cpu", torch.bfloat16, enabled=half_precision):
            output = net(inputs.contiguous(memory_format=torch.channels_last))
        parts = losses(output.float(), labels)
        net.zero_grad()
        sum(parts.values()).backward()
        nn.utils.clip_grad_norm_(net.parameters(), STEEPEST, foreach=True)
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        history.append([part.item() for part in parts.values()])
        if step % (steps // 10) == 0:
            means = zip(parts, np.mean(history[-steps // 10 :], 0), strict=True)
            click.echo(f"{step}: " + ", ".join(f"{name} {mean:.4f}" for name, mean in means))
            export(net, inputs[:1].contiguous(), target)


def export(net: nn.Module, example: Tensor, target: Path) -> None:
    free = {0: "count"} if net.eval()(example).ndim == 2 else {0: "count", 2: "down", 3: "across"}
    torch.onnx.export(
        net, (example,), target, input_names=["x"], dynamic_axes={"x": free}, dynamo=False
    )
    net.train()
