import subprocess
import sys
from importlib.metadata import version

from typer.testing import CliRunner

from emptyseat.service.cli.main import app

HEAVY = ("torch", "open_clip", "sklearn", "onnxruntime", "fastapi", "sqlalchemy", "matplotlib")


def test_help_imports_no_heavy_library():
    blocked = f"import sys; sys.modules.update(dict.fromkeys({HEAVY}))"
    code = f"{blocked}; from emptyseat.service.cli.main import main; main()"
    shown = subprocess.run([sys.executable, "-c", code, "--help"], capture_output=True, text=True)
    assert shown.returncode == 0, shown.stderr
    for command in ("serve", "guess", "trace", "check", "deck", "train", "eval", "arena"):
        assert command in shown.stdout


def test_version():
    assert CliRunner().invoke(app, ["--version"]).stdout == f"emptyseat {version('emptyseat')}\n"
