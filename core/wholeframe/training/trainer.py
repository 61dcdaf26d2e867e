"""The one training loop: mixed precision on a GPU, several processes under torchrun, and checkpoints."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, distributed, nn

from wholeframe.errors import WholeframeError
from wholeframe.files import draft_in
from wholeframe.progress import Progress, Step
from wholeframe.training import processes
from wholeframe.training.options import Optimiser

Loss = Callable[[nn.Module, Any], Tensor]


def shuffled_batches(rows: np.ndarray, size: int, random: np.random.Generator, shapes: Any = None) -> list[np.ndarray]:
    """With `shapes`, a key for each row, photos of one shape fall together so that they share a pass."""
    order = random.permutation(len(rows))
    if shapes is not None:
        order = order[np.argsort(shapes[order], kind="stable")]
    batches = np.array_split(rows[order], max(1, math.ceil(len(rows) / size)))
    return [batches[index] for index in random.permutation(len(batches))]


def _schedule(share: float) -> float:
    """The learning rate's factor once `share` of a stage is done: a short warm-up, then a straight fall."""
    return min(share / 0.05, 1.05 * (1 - share), 1)


@dataclass
class Trainer:
    """Fits modules one after another with the same settings. Each is a stage, with its own checkpoint."""

    epochs: int
    learning_rate: float
    progress: Progress
    optimiser: Optimiser = Optimiser.ADAMW
    weight_decay: float = 0.05
    device: str = "cpu"
    seed: int = 0
    folder: Path | None = None  # for checkpoints
    stages: int = 1  # how many times fit() will be called, for the progress bar
    _stage: int = 0

    def fit(
        self,
        name: str,
        module: nn.Module,
        loss_of: Loss,
        batches_of: Callable[[np.random.Generator], Sequence[Any]],
        validation: Sequence[Any] = (),
    ) -> None:
        """Train `module` in place, going on from its checkpoint if there is one."""
        module.to(self.device).requires_grad_(True)
        parameters = list(module.parameters())
        on_gpu = self.device.startswith("cuda")
        optimiser = (
            torch.optim.SGD(parameters, self.learning_rate)
            if self.optimiser == Optimiser.SGD
            else torch.optim.AdamW(parameters, self.learning_rate, weight_decay=self.weight_decay, fused=True)
        )
        scaler = torch.amp.GradScaler(enabled=on_gpu)
        points = self._restore(module, optimiser)
        rank, world = processes.rank(), processes.process_count()
        runner = nn.parallel.DistributedDataParallel(module) if distributed.is_initialized() else module

        def loss(network: nn.Module, batch: Any) -> Tensor:
            with torch.autocast("cuda", enabled=on_gpu):
                return loss_of(network, batch)

        for point in points:
            self._report(name, point["epoch"], point)
        for epoch in range(len(points), self.epochs):
            torch.manual_seed(hash((self.seed, self._stage, epoch, rank)) % 2**31)
            batches = batches_of(np.random.default_rng([self.seed, self._stage, epoch]))
            losses = []
            steps = math.ceil(len(batches) / world)  # every process must take as many, so some come round again
            runner.train()
            for step in range(steps):
                self._report(name, epoch + step / steps)
                if self.optimiser != Optimiser.SGD:
                    share = (epoch + (step + 0.5) / steps) / self.epochs
                    optimiser.param_groups[0]["lr"] = self.learning_rate * _schedule(share)
                value = loss(runner, batches[(step * world + rank) % len(batches)])
                scaler.scale(value).backward()
                scaler.step(optimiser)
                scaler.update()
                optimiser.zero_grad()
                losses.append(value.item())
            if not np.isfinite(losses).all():
                raise WholeframeError("Training diverged. Try a lower learning rate.")
            module.eval()
            with torch.no_grad():
                checked = [loss(module, batch).item() for batch in validation]
            point = {"stage": name, "epoch": epoch + 1, "loss": float(np.mean(losses))}
            points.append(point | {"validation": float(np.mean(checked)) if checked else None})
            self._save(module, optimiser if epoch + 1 < self.epochs else None, points)
            self._report(name, epoch + 1, points[-1])
        module.eval().requires_grad_(False)
        self._stage += 1

    def _report(self, name: str, epoch: float, point: dict[str, Any] | None = None) -> None:
        done = round(100 * (self._stage * self.epochs + epoch))
        self.progress.report(Step(f"Training ({name})", done, 100 * self.stages * self.epochs, point, as_share=True))

    def _restore(self, module: nn.Module, optimiser: torch.optim.Optimizer) -> list[dict[str, Any]]:
        if self.folder is None or not (path := self.folder / f"stage-{self._stage}.checkpoint").exists():
            return []
        state = torch.load(path, map_location=self.device, weights_only=True)
        module.load_state_dict(state["module"])
        if state["optimiser"]:
            optimiser.load_state_dict(state["optimiser"])
        return state["points"]

    def _save(self, module: nn.Module, optimiser: torch.optim.Optimizer | None, points: list[Any]) -> None:
        if self.folder is not None and processes.rank_on_this_machine() == 0:
            state = {"module": module.state_dict(), "optimiser": optimiser and optimiser.state_dict(), "points": points}
            with draft_in(self.folder) as draft:
                with draft.open("wb") as stream:
                    torch.save(state, stream)
                draft.replace(self.folder / f"stage-{self._stage}.checkpoint")
