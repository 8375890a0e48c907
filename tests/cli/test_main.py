"""The `goterm` program itself."""

import shutil
import subprocess

import pytest
from click.testing import CliRunner

import goterm
from goterm.cli.main import program
from tests.programs import run_goterm


def test_the_version_is_the_packages():
    assert CliRunner().invoke(program, ["--version"]).stdout == f"goterm {goterm.__version__}\n"


def test_every_listed_command_has_help():
    listing = CliRunner().invoke(program, ["--help"]).stdout.partition("Commands:")[2]
    names = [line.split()[0] for line in listing.strip().splitlines()]
    assert {"gtp", "gnugo", "train-network"} <= set(names)
    for name in names:
        assert f" {name} [OPTIONS]" in CliRunner().invoke(program, [name, "--help"]).stdout


@pytest.mark.parametrize(("typed", "offered"), [("con", "console"), ("gtp --boa", "--boardsize")])
def test_a_shell_is_offered_commands_and_flags(typed, offered):
    words = {"COMP_WORDS": f"goterm {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert run_goterm(_GOTERM_COMPLETE="bash_complete", **words).stdout == f"plain,{offered}\n"


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not installed")
def test_bash_accepts_the_completion_script():
    script = CliRunner().invoke(program, ["completion", "bash"]).stdout + "\ncomplete -p goterm"
    assert "_goterm_completion" in subprocess.check_output(["bash", "-c", script], text=True)


@pytest.mark.parametrize(
    ("line", "hint"),
    [("gpt", "`goterm gtp`"), ("--level 3 gtp", "`goterm gtp`"), ("help", "`goterm --help`")],
)
def test_a_mistyped_command_is_not_just_a_missing_file(line, hint):
    assert hint in str(CliRunner().invoke(program, line.split()).exception)
