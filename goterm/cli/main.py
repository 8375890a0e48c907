"""The `goterm` program: finds the subcommand, and turns failures into one line."""

import importlib
import pkgutil
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

import goterm.cli
from goterm.basics.errors import GotermError
from goterm.basics.platform import spare_address_space
from goterm.basics.text import one_line
from goterm.basics.version import VERSION
from goterm.cli.compiling import CompileReport
from goterm.cli.gnugo_flags import is_gnugo_line
from goterm.cli.signals import SIGNAL_EXIT, Ended, exit_now, stop_on_signals
from goterm.jit.compiler import COMPILER

_OWN_FLAGS = ("--help", "-h", "--version", "-v")


class Subcommands(click.Group):
    """Each module of this package that defines `command`, imported only when it is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name in _modules() if self.get_command(ctx, name)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _modules():
            return None
        module = f"goterm.cli.{cmd_name.replace('-', '_')}"
        found = getattr(importlib.import_module(module), "command", None)
        if not isinstance(found, click.Command):
            return None
        found.name = cmd_name
        return found

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = args and (args[0] in _OWN_FLAGS or self.get_command(ctx, args[0]))
        if not named and (args or not ctx.resilient_parsing):
            args = ["gnugo" if is_gnugo_line(args) else "app", *args]
        return super().parse_args(ctx, args)


def _modules() -> list[str]:
    return [module.name.replace("_", "-") for module in pkgutil.iter_modules(goterm.cli.__path__)]


@click.group(
    cls=Subcommands,
    subcommand_metavar="[FILE] | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
)
@click.version_option(VERSION, "--version", "-v", message="goterm %(version)s")
def program() -> None:
    """Go in the terminal: play, inspect dragons, and step through proofs of safety.

    With no command it opens the app, on FILE if one is given. Try `goterm
    sample_games/endgame.sgf`. Each command has its own --help.
    """


def main(args: Sequence[str] | None = None) -> NoReturn:
    spare_address_space()
    COMPILER.watcher = CompileReport()
    try:
        with stop_on_signals(lambda: None):
            status = program.main(args, "goterm", standalone_mode=False)
            sys.stdout.flush()
    except GotermError as error:
        _fail(str(error), 1)
    except MemoryError:
        _fail("out of memory", 1)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        exit_now(SIGNAL_EXIT + signal.SIGINT)
    except Ended as ending:
        exit_now(ending.status)
    except BrokenPipeError:
        exit_now(1)
    sys.exit(status if isinstance(status, int) else 0)


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"goterm: {one_line(message)}", err=True)
    sys.exit(status)
