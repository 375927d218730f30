"""What `.ci/run` concludes, with a stand-in for each of its steps."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason=".ci/run is a shell script")

STEPS = ("run", ".ci/types", ".ci/web", ".ci/contract", ".ci/installed")
TOOLS = ("apt-get", "dpkg-query", "ruff", "sudo")


@pytest.mark.parametrize(
    ("data", "gate", "fails", "last_line"),
    [
        (".", "exit 0", False, "== Passed"),
        (".", "exit 1", True, "Failed: .ci/gates/one"),
        ("nowhere", "exit 0", False, "== Incomplete: the accuracy gates did not run"),
    ],
)
def test_it_passes_only_when_the_gates_have(tmp_path, data, gate, fails, last_line):
    stand_ins = dict.fromkeys([*STEPS, *(f"bin/{tool}" for tool in TOOLS)], "") | {".ci/gates/one": gate}
    for name, body in stand_ins.items():
        script = tmp_path / name
        script.parent.mkdir(exist_ok=True)
        script.write_text(f"#!/bin/sh\n{body}\n")
        script.chmod(0o755)
    ci = shutil.copy(Path(__file__).parents[1] / ".ci/run", tmp_path / ".ci")
    variables = {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}", "EMPTYSEAT_DATA": data}
    ran = subprocess.run([ci], env=variables, capture_output=True, text=True)
    assert ran.stdout.splitlines()[-1].startswith(last_line)
    assert (ran.returncode != 0) == fails
    assert ran.stdout.count("Passed") == last_line.count("Passed")
