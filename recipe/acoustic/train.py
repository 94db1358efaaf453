"""Fine-tunes the network for a given time, keeping a moving average of its weights."""

import copy
import logging
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import torch

from .batches import Batch
from .loss import Loss
from .network import Network

LEARNING_RATE = 1e-4
# Weights decay towards Whisper's, not towards zero. Whisper has heard far more people than we have,
# and a network that strays far from it does worse on new speakers.
PULL = 2.0
RETREAT = 0.12  # the share of the way back to Whisper that the finished weights go
WARM_UP_STEPS = 100
DECAY_SHARE = 0.7  # of the time, at the end, in which the rate falls to nothing
AVERAGE_STEPS = 500
SAVE_SECONDS = 180

log = logging.getLogger(__name__)


class Trainer:
    """All that a run needs to resume."""

    def __init__(self, network: Network, loss: Loss, checkpoint: Path) -> None:
        self._average = copy.deepcopy(network).requires_grad_(requires_grad=False)
        self._network, self._loss, self._checkpoint = network, loss, checkpoint
        self._steps, self._seconds = 0, 0.0
        self._origins = {name: p.detach().clone() for name, p in network.named_parameters() if _boost(name) == 1}
        groups = [{"params": [p], "boost": _boost(name), "weight_decay": 0} for name, p in network.named_parameters()]
        groups.append({"params": list(loss.parameters()), "boost": 1, "weight_decay": 0.5})
        self._optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        self._parts = {"network": network, "average": self._average, "loss": loss, "optimizer": self._optimizer}
        if checkpoint.exists():
            saved = torch.load(checkpoint)
            if saved["loss"].keys() != loss.state_dict().keys():
                raise ValueError(f"{checkpoint} was trained on other languages; remove it to start afresh")
            for name, part in self._parts.items():
                part.load_state_dict(saved[name])
            self._steps, self._seconds = saved["steps"], saved["seconds"]

    def run(self, batches: Iterator[Batch], seconds: float, on_save: Callable[[Network], None]) -> Network:
        """Train until the total time, earlier runs included, is spent, and return the result."""
        while self._seconds < seconds:
            losses = []
            started, until = time.monotonic() - self._seconds, min(seconds, self._seconds + SAVE_SECONDS)
            while self._seconds < until:
                share = min(1, (self._steps + 1) / WARM_UP_STEPS, (1 - self._seconds / seconds) / DECAY_SHARE)
                losses.append(self._step(next(batches), LEARNING_RATE * share))
                self._seconds = time.monotonic() - started
            self._save()
            log.info("%.0f min, step %d, loss %.4f", self._seconds / 60, self._steps, sum(losses) / len(losses))
            on_save(self._average)
        result = copy.deepcopy(self._average)
        self._pull(result, RETREAT)
        return result

    def _step(self, batch: Batch, rate: float) -> float:
        with torch.autocast("cpu", torch.bfloat16):
            encoded = self._network(batch.chunks, batch.mask()).float()
        loss = self._loss(batch, encoded, self._network.head(encoded))
        self._optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 1.0, foreach=True)
        for group in self._optimizer.param_groups:
            group["lr"] = rate * group["boost"]
        self._optimizer.step()
        self._steps += 1
        self._pull(self._network, PULL * rate)
        for averaged, current in zip(self._average.parameters(), self._network.parameters(), strict=True):
            averaged.lerp_(current.detach(), max(1 / AVERAGE_STEPS, min(1, 8 / self._steps)))
        return float(loss.item())

    def _pull(self, network: Network, share: float) -> None:
        for name, origin in self._origins.items():
            network.get_parameter(name).detach().lerp_(origin, share)

    def _save(self) -> None:
        state = {name: part.state_dict() for name, part in self._parts.items()}
        unfinished = self._checkpoint.with_suffix(".part")
        torch.save(state | {"steps": self._steps, "seconds": self._seconds}, unfinished)
        unfinished.replace(self._checkpoint)


def _boost(name: str) -> float:
    """Parameters that Whisper did not have learn faster."""
    if name.endswith("distance_bias"):
        return 30
    return 5 if name.startswith("head") else 1
