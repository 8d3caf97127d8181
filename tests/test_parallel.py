import os
import socket
import subprocess
import sys
from itertools import count, islice
from math import factorial

import pytest

from spacy_newsense.errors import InputError
from spacy_newsense.parallel import Workers


@pytest.fixture(scope="module")
def scheduler():
    distributed = pytest.importorskip("distributed", reason="the dask extra is not installed")
    options = {"n_workers": 2, "threads_per_worker": 1, "processes": False, "dashboard_address": None}
    with distributed.LocalCluster(host="127.0.0.1", protocol="tcp://", **options) as cluster:
        yield cluster.scheduler_address


@pytest.mark.parametrize("workers", [1, 2])
def test_results_keep_the_order_of_the_shards(workers):
    shards = [3000, 1, 2, 3, 4, 5, 6]
    assert list(Workers(workers).map(factorial, shards)) == [factorial(shard) for shard in shards]


def test_one_shard_or_none_starts_no_process():
    # A lambda cannot be sent to another process.
    assert list(Workers(2).map(lambda _: os.getpid(), [0])) == [os.getpid()]
    assert list(Workers(2).map(lambda _: os.getpid(), [])) == []


def test_an_endless_corpus_is_read_only_a_few_shards_ahead():
    shards = count()
    results = Workers(2).map(abs, shards)
    assert list(islice(results, 3)) == [0, 1, 2]
    results.close()
    assert next(shards) < 10


def test_an_error_in_a_job_reaches_the_caller():
    with pytest.raises(ValueError, match="negative"):
        list(Workers(2).map(factorial, [1, -1, 2]))


def test_a_worker_that_dies_gives_an_error_with_advice():
    with pytest.raises(InputError, match="worker process died"):
        list(Workers(2).map(os._exit, [1, 1]))


def test_an_unguarded_script_runs_once_and_its_workers_end_when_it_is_killed(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os\n"
        "from spacy_newsense.parallel import Workers\n"
        "results = Workers(2).map(abs, range(99))\n"
        "print(next(results), flush=True)\n"
        "os._exit(0)\n"
    )
    # The pipe closes only when the workers, which inherit it, are gone too.
    assert subprocess.run([sys.executable, script], capture_output=True, timeout=60).stdout.split() == [b"0"]


def test_fewer_than_one_worker_is_refused():
    with pytest.raises(InputError, match="at least 1"):
        Workers(0)


def test_a_dask_cluster_gives_the_same_results(scheduler):
    assert list(Workers(scheduler=scheduler).map(factorial, range(9))) == [factorial(n) for n in range(9)]


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    pytest.importorskip("distributed", reason="the dask extra is not installed")
    monkeypatch.setattr("spacy_newsense.parallel._CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(InputError, match=address):
            list(Workers(scheduler=address).map(abs, [1]))


def test_a_malformed_address_is_refused():
    pytest.importorskip("distributed", reason="the dask extra is not installed")
    with pytest.raises(InputError, match="unknown address scheme"):
        list(Workers(scheduler="nonsense://x").map(abs, [1]))


def test_a_scheduler_without_dask_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match="`dask` extra"):
        list(Workers(scheduler="unused").map(abs, [1]))
