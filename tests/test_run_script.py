"""`./run` with stand-ins for the installers, which note how they are called."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="./run is a shell script")


@pytest.fixture
def run(tmp_path):
    root = tmp_path / "my checkout"
    tools, calls = root / ".venv/bin", tmp_path / "calls"
    tools.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "run", root)
    (root / "pyproject.toml").touch()

    def run(env=(), **bodies):
        bodies = {"pip": "", "uv": "", "emptyseat": "echo served", "nvidia_smi": "exit 9"} | bodies
        for name, body in {"uname": "echo Linux", **bodies}.items():
            tool = tools / name.replace("_", "-")
            noting = f'echo {name} "$@" >>"{calls}"\necho progress' if name in ("pip", "uv") else ""
            tool.write_text(f"#!/bin/sh\n{noting}\n{body}\n")
            tool.chmod(0o755)
        calls.write_text("")
        variables = {"PATH": os.environ["PATH"], **dict(env)}
        ran = subprocess.run([root / "run", "serve"], env=variables, capture_output=True, text=True)
        installs = [line for line in calls.read_text().splitlines() if "--editable" in line]
        return ran, installs

    return run


def installers(installs):
    return [line.split()[0] for line in installs]


def test_with_no_gpu_it_takes_the_cpu_build_once_and_shows_progress(run):
    ran, (install,) = run({"PIP_CONSTRAINT": "pins.txt"})
    assert install.startswith("uv pip install")
    assert "--torch-backend cpu" in install and "--constraints pins.txt" in install
    assert "--quiet" not in install and "progress" in ran.stderr
    assert ran.stdout == "served\n"
    assert run()[1] == []


def test_it_takes_the_usual_build_when_the_cpu_build_cannot_be_had(run):
    ran, installs = run(uv="exit 2")
    assert (installers(installs), ran.stdout) == (["uv", "pip"], "served\n")
    assert "5 GB" in ran.stderr and "--quiet" not in installs[1]


@pytest.mark.parametrize(
    "machine", [{"nvidia_smi": "exit 0"}, {"uname": "echo Darwin"}, {"env": {"EMPTYSEAT_TORCH": "pypi"}}]
)
def test_a_gpu_a_mac_or_the_variable_gets_the_usual_build(run, machine):
    assert installers(run(**machine)[1]) == ["pip"]


def test_ctrl_c_does_not_start_the_larger_install(run):
    ran, installs = run(uv="kill -INT $PPID; exit 130")
    assert (installers(installs), ran.returncode) == (["uv"], 130)


def test_a_failed_install_is_tried_again_next_time(run):
    assert run(uv="exit 2", pip='[ "$2" = --quiet ]')[0].returncode == 1
    assert installers(run()[1]) == ["uv"]
