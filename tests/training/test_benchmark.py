import json

from spacy_newsense.store.folder import BUNDLED
from training import benchmark


def test_only_the_tuning_sources_are_read_by_default(tmp_path):
    (tmp_path / "evaluation/genres").mkdir(parents=True)
    for name in ("diary_abroad", "diary_family"):
        (tmp_path / f"evaluation/genres/{name}.jsonl").write_text(
            json.dumps({"id": 1, "text": f"{name}\n二"})
        )
    assert benchmark.benchmark_documents(tmp_path, all_sources=False) == [["diary_abroad", "二"]]
    both = benchmark.benchmark_documents(tmp_path, all_sources=True, characters=1)
    assert both == [["diary_abroad"], ["diary_family"]]


def test_the_component_passes_through_each_stage_and_none_is_counted_twice(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr(benchmark, "process_time", lambda: next(ticks))
    ratios = benchmark.time_stages(BUNDLED, ["駅まで二時間かかるので、早めに家を出た。"])
    assert min(ratios[stage] for stage in benchmark.STAGES) >= 1
    # The tokenizer took one tick, and the first three readings were before the component began.
    assert ratios[benchmark.WHOLE] == next(ticks) - 3
