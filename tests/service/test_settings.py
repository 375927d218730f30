import logging
from pathlib import Path

import pytest
from typer.testing import CliRunner

from emptyseat.engine.errors import InputError
from emptyseat.service import server
from emptyseat.service.cli.main import app
from emptyseat.service.logs import TextFormatter
from emptyseat.service.settings import Settings, flag_of


@pytest.fixture
def serve(monkeypatch):
    """The settings that `emptyseat serve` would run with."""

    def run(*flags, **variables):
        started = []
        monkeypatch.setattr(server, "run_server", started.append)
        env = {f"EMPTYSEAT_{name.upper()}": value for name, value in variables.items()}
        result = CliRunner().invoke(app, ["serve", *flags], env=env, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return started[0]

    return run


def test_by_default_only_this_machine_gets_in(serve):
    settings = serve()
    assert (settings.host, settings.lan, settings.cors_origins) == ("127.0.0.1", False, [])


def test_every_setting_has_a_flag_and_a_description():
    shown = CliRunner().invoke(app, ["serve", "--help"], env={"COLUMNS": "200", "TERM": "dumb"}).output
    for name, field in Settings.model_fields.items():
        assert flag_of(name) in shown
        assert field.description


def test_a_flag_wins_over_its_variable(serve):
    settings = serve("--port", "0", "--host", "::1", port="81", lan="yes", log_level="DEBUG", api_key="")
    assert (settings.port, settings.lan, settings.log_level, settings.api_key) == (0, False, "debug", None)


def test_a_switch_is_set_either_way(serve):
    assert serve("--lan").lan is serve(lan="1").lan is True


def test_a_list_is_given_with_commas_or_by_repeating_the_flag(serve):
    by_flags = serve("--allowed-hosts", "a.example,b.example", "--allowed-hosts", "c.example")
    by_variable = serve(allowed_hosts="a.example, B.example, c.example,")
    assert by_flags.allowed_hosts == by_variable.allowed_hosts == ["a.example", "b.example", "c.example"]


def test_a_bad_value_is_named_by_flag_and_variable(serve):
    with pytest.raises(InputError, match=r"--max-waiting \(EMPTYSEAT_MAX_WAITING\)"):
        serve(max_waiting="many")
    with pytest.raises(InputError, match="not both"):
        serve("--lan", "--host", "::1")


def test_printed_settings_hold_no_secret():
    assert "hush" not in repr(Settings(api_key="hush", database="postgresql://me:hush@localhost/games"))


def test_a_text_log_line_cannot_steer_a_terminal():
    line = TextFormatter().format(logging.makeLogRecord({"msg": "joined", "player": "\x1b[2J\nerror"}))
    assert line.endswith(r"joined player=\x1b[2J\nerror")


def test_the_manual_has_every_setting_with_its_default():
    manual = (Path(__file__).parents[2] / "docs" / "server.md").read_text(encoding="utf-8")
    for name, field in Settings.model_fields.items():
        default = f" `{field.default}` |" if type(field.default) in (int, float) else ""
        assert f"| `{flag_of(name)}` |{default}" in manual
