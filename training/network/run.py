"""A run of training, which can stop after any step and go on from there."""

import hashlib
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from threading import Event
from typing import NamedTuple

import torch
from torch.utils.data import DataLoader, Dataset

from .batches import Batch, batches_of
from .export import edit_head_of, network_of
from .layers import Layers
from .learner import Learner
from .rounds import RoundMaker
from .stored import Progress, StoredNetwork, digest_of
from .validation import Validation

_SECONDS_A_CHECKPOINT = 120
_SECONDS_A_SNAPSHOT = 300  # Of the processor's time, so that validating takes a small share of it.


class Schedule(NamedTuple):
    """Level until the last rounds, so a run that has not cooled can go on for any number of them."""

    rounds: int
    cooling: int

    def rate_at(self, done: float, first: float) -> float:
        """In rounds. The optimisers were new at `first`, and have a round to learn the gradients' sizes."""
        cooled = (self.rounds - done) / min(self.cooling, self.rounds) + 0.01 if self.cooling else 1
        return min(done - first + 0.05, 1, cooled)


class Run:
    """It keeps two things in the build folder.

    The checkpoint has the exact weights and the optimisers, for the same command to go on from. The snapshot
    is a small stored network, which any later run can start from.
    """

    def __init__(
        self,
        build: Path,
        layers: Layers,
        maker: RoundMaker,
        progress: Progress,
        validation: Validation | None,
    ) -> None:
        # The first weights tell the start, the shape and the seed. Another run's checkpoint is left alone.
        arrays = [maker.vocabulary.facts, *(each.numpy() for each in layers.state_dict().values())]
        name = hashlib.sha256(b"".join(each.tobytes() for each in arrays)).hexdigest()[:8]
        self.checkpoint, self._snapshot = build / f"network.{name}.checkpoint", build / "network.snapshot"
        self._learner, self._maker, self._validation = (
            Learner(layers, maker.lexicon.vectors),
            maker,
            validation,
        )
        self.progress, self._first = progress, float(progress.rounds)
        if self.checkpoint.exists():
            self._resume()
        self._saved_at, self._shown_at = time.monotonic(), time.process_time()
        self._counted_at = self._shown_at

    def train(self, schedule: Schedule) -> bool:
        """False if Ctrl-C or SIGTERM stopped it. Then the checkpoint and the snapshot have every step."""
        learner = self._learner
        rounds = DataLoader(
            _Rounds(self._maker, learner.batch_size),
            batch_size=None,
            sampler=range(self.progress.rounds, schedule.rounds),
            num_workers=(os.cpu_count() or 1) - 1 if learner.on_gpu else 0,
            collate_fn=list,
        )
        with _asked_to_stop() as stop:
            for batches in rounds:
                self._learn(batches, schedule, stop)
                if stop.is_set():
                    self._save()
                    self.store(self._snapshot)
                    return False
                if time.process_time() - self._shown_at > _SECONDS_A_SNAPSHOT:
                    self.store(self._snapshot)
        self._save()
        return True

    def store(self, folder: Path) -> None:
        """Write the network as it is now, and validate what was written."""
        layers, maker = self._learner.layers, self._maker
        network = network_of(layers, maker.vocabulary, maker.text.counts, maker.lexicon)
        edits, vectors = edit_head_of(layers, maker.alphabet), digest_of(maker.lexicon.vectors)
        StoredNetwork(network, edits, self.progress, vectors).save(folder)
        if self._validation:
            summary = self._validation.summary(network, maker.lexicon)
            print(f"After {self.progress.tokens:,} tokens it finds: {summary}.", flush=True)
        self._shown_at = time.process_time()

    def _learn(self, batches: list[Batch], schedule: Schedule, stop: Event) -> None:
        """What is left of one round."""
        learner, progress, losses = self._learner, self.progress, []
        for first in range(
            progress.tokens_into_round // learner.batch_size, len(batches), learner.batches_a_step
        ):
            if stop.is_set():
                return
            own = batches[first : first + learner.batches_a_step]
            losses.append(
                learner.step(own, schedule.rate_at(progress.rounds + first / len(batches), self._first))
            )
            tokens, now = sum(len(each.form_ids) for each in own), time.process_time()
            progress.tokens += tokens
            progress.tokens_into_round += tokens
            progress.cpu_seconds += now - self._counted_at
            self._counted_at = now
            if time.monotonic() - self._saved_at > _SECONDS_A_CHECKPOINT:
                self._save()
        progress.rounds, progress.tokens_into_round = progress.rounds + 1, 0
        if losses:
            word, error, edit = torch.stack(losses).mean(0).tolist()
            print(
                f"Round {progress.rounds} of {schedule.rounds}: {progress.tokens:,} tokens in "
                f"{progress.cpu_seconds:,.0f} CPU seconds. Losses: word {word:.3f}, error {error:.4f}, "
                f"edit {edit:.4f}.",
                flush=True,
            )

    def _save(self) -> None:
        state = {
            "weights": self._learner.layers.state_dict(),
            "optimisers": [each.state_dict() for each in self._learner.optimisers],
            "progress": asdict(self.progress),
        }
        partial = self.checkpoint.with_suffix(".partial")
        torch.save(state, partial)
        partial.replace(self.checkpoint)
        self._saved_at = time.monotonic()

    def _resume(self) -> None:
        saved = torch.load(self.checkpoint, "cpu", weights_only=True)
        self._learner.layers.load_state_dict(saved["weights"])
        for optimiser, state in zip(self._learner.optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        self.progress = Progress(**saved["progress"])
        print(f"Going on after {self.progress.tokens:,} tokens.", flush=True)


class _Rounds(Dataset[list[Batch]]):
    def __init__(self, maker: RoundMaker, batch_size: int) -> None:
        self._maker, self._batch_size = maker, batch_size

    def __getitem__(self, index: int) -> list[Batch]:
        return batches_of(self._maker(index), self._maker.lexicon.vectors, self._batch_size)


@contextmanager
def _asked_to_stop() -> Iterator[Event]:
    stop = Event()
    before = {each: signal.signal(each, lambda *_: stop.set()) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
