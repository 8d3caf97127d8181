"""The whole process, as a shell sees it."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")
WRONG = "関係者意外は立ち入り禁止です。\n".encode()


def start(*arguments, python=(), **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([sys.executable, *python, "-m", "spacy_newsense", *arguments], **pipes | options)


def test_check_imports_little_and_writes_utf_8_in_any_locale():
    process = start("check", "-", python=["-X", "importtime"], env=os.environ | {"PYTHONIOENCODING": "ascii"})
    output, imports = process.communicate(WRONG)
    assert "以外" in output.decode()
    imported = {line.rpartition("|")[2].strip() for line in imports.decode().splitlines()}
    assert "numpy" in imported
    assert not imported & {"spacy", "scipy", "sklearn", "gensim", "docx"}


def test_a_closed_pipe_ends_quietly():
    process = start("check", "-")
    process.stdout.close()
    _, errors = process.communicate(WRONG)
    assert (process.returncode, errors) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("wb") as full:
        process = start("senses", "-", stdout=full)
        _, errors = process.communicate(WRONG)
    assert (process.returncode, errors) == (2, b"error: No space left on device\n")


def test_ctrl_c_ends_quietly():
    # A test runner in the background passes on an ignored SIGINT.
    process = start("check", "missing", "-", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    with process:
        assert b"missing" in process.stderr.readline()  # From here on it waits for standard input.
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")
