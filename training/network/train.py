"""Step `network`: trains the context network, from its last checkpoint if it was interrupted."""

import hashlib
import shutil
import time
from pathlib import Path
from typing import Annotated

import torch
import typer

from spacy_newsense.store.parts import load_part, save_part
from spacy_newsense.text.lexicon import Lexicon

from ..data.corpus import shards_in
from .export import edit_head_of, network_of
from .layers import Shape
from .learner import Learner
from .rounds import RoundMaker, TrainingText

ROUNDS = 200
_PARAGRAPHS_A_ROUND = 10_000
_MOST_PASSES = 4  # Over the text. More would only teach a small corpus by heart.
_COOLING_SHARE = 0.35
_WARMING_ROUNDS = 1.5
_ROUNDS_A_CHECKPOINT = 4


def main(
    build: Path,
    rounds: Annotated[int, typer.Option(min=1, help="Each reads 10,000 paragraphs.")] = ROUNDS,
    seed: int = 0,
) -> None:
    lexicon = load_part(Lexicon, build / "lexicon", "lexicon", mapped=False)
    text = TrainingText.of(shards_in(build))
    paragraphs = min(_PARAGRAPHS_A_ROUND, len(text.bounds))
    rounds = min(rounds, _MOST_PASSES * len(text.bounds) // paragraphs)
    maker = RoundMaker(text, lexicon, paragraphs, seed)
    torch.manual_seed(seed)
    learner = Learner(Shape(), len(maker.vocabulary), len(maker.alphabet), lexicon.vectors)
    checkpoint = Checkpoint(build / "network.checkpoint", learner, maker)
    learner.to("cuda" if torch.cuda.is_available() else "cpu")
    for number in range(checkpoint.resume(), rounds):
        started, text_of_round = time.monotonic(), maker(number)
        rates = rate_at(number, rounds), rate_at(number + 1, rounds)
        word, error, edit = learner.learn(text_of_round, *rates).tolist()
        size = len(text_of_round.form_ids)
        print(
            f"Round {number + 1} of {rounds}: {size:,} tokens, {size / (time.monotonic() - started):,.0f} a "
            f"second. Losses: word {word:.3f}, error {error:.4f}, edit {edit:.4f}.",
            flush=True,
        )
        if (number + 1) % _ROUNDS_A_CHECKPOINT == 0 or number + 1 == rounds:
            checkpoint.save(number + 1)
    shutil.rmtree(build / "network", ignore_errors=True)
    save_part(network_of(learner, maker.vocabulary, text.counts, lexicon), build / "network", "network")
    save_part(edit_head_of(learner, maker.alphabet), build / "network", "edits")
    # A finished run's weights have cooled, and a later run may have other code.
    checkpoint.path.unlink()


def rate_at(number: int, rounds: int) -> float:
    """Level between warming and cooling, so an interrupted run can go on with another number of rounds."""
    return min((number + 0.05) / _WARMING_ROUNDS, 1, (1 - number / rounds) / _COOLING_SHARE + 0.01)


class Checkpoint:
    def __init__(self, path: Path, learner: Learner, maker: RoundMaker) -> None:
        self.path, self._learner = path, learner
        # The first weights tell the seed and the layers, and the first round the text and its errors.
        arrays = [*(each.numpy() for each in learner.state_dict().values()), *maker(0)]
        self._run = hashlib.sha256(b"".join(each.tobytes() for each in arrays)).hexdigest()

    def resume(self) -> int:
        """The number of rounds that are done. Another run's checkpoint counts for nothing."""
        saved = torch.load(self.path, "cpu", weights_only=True) if self.path.exists() else {}
        if saved.get("run") != self._run:
            return 0
        self._learner.load_state_dict(saved["weights"])
        self._learner.adam.load_state_dict(saved["adam"])
        print(f"Going on after round {saved['rounds']}.")
        return saved["rounds"]

    def save(self, rounds: int) -> None:
        partial = self.path.with_suffix(".partial")
        state = {"weights": self._learner.state_dict(), "adam": self._learner.adam.state_dict()}
        torch.save({"run": self._run, "rounds": rounds, **state}, partial)
        partial.replace(self.path)


if __name__ == "__main__":
    typer.run(main)
