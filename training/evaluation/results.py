"""Writes an evaluation's figures as JSON and as Markdown tables."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any


def results_folder(build: Path) -> Path:
    folder = build / "evaluation"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return f"## {title}\n\n" + "".join(f"| {' | '.join(map(_cell, line))} |\n" for line in lines)


def write_results(build: Path, name: str, figures: dict[str, Any], sections: Iterable[str]) -> None:
    folder = results_folder(build)
    as_json = json.dumps(figures, ensure_ascii=False, indent=1, default=lambda array: array.tolist())
    (folder / f"{name}.json").write_text(as_json, encoding="utf-8")
    markdown = "\n".join(sections)
    (folder / f"{name}.md").write_text(markdown, encoding="utf-8")
    print(markdown)


def _cell(value: Any) -> str:
    if value is None:
        return "-"
    return f"{value:.3f}" if isinstance(value, float) else str(value)
