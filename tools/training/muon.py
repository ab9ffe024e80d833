"""The Muon optimiser, which gets more than Adam does from a short training.

PyTorch's own takes no convolutions, and works in a precision that most processors are slow at.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.95
NEWTON_SCHULZ, ROUNDS = (3.4445, -4.775, 2.0315), 5  # as published with the method
ADAM_STEP = 0.2  # the usual size of Adam's step, so that both take the same rate


def _orthogonal(matrix: Tensor) -> Tensor:
    """The matrix with all its singular values brought near to 1. It must be no taller than wide."""
    a, b, c = NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(ROUNDS):
        square = matrix @ matrix.T
        matrix = a * matrix + (b * square + c * square @ square) @ matrix
    return matrix


class Muon(torch.optim.Optimizer):
    def __init__(self, weights: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(weights, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                slope = weight.grad.flatten(1)
                mean = self.state[weight].setdefault("mean", torch.zeros_like(slope))
                mean.lerp_(slope, 1 - MOMENTUM)
                change = _orthogonal(slope.lerp(mean, MOMENTUM)).reshape(weight.shape)
                weight.mul_(1 - group["lr"] * group["weight_decay"])
                weight.sub_(change, alpha=group["lr"] * ADAM_STEP * slope.shape[1] ** 0.5)
