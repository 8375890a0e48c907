"""`goterm bench`."""

import importlib
import pkgutil

import click

import goterm.bench
from goterm.cli.warmup import warm_up

TOOLS = {"figure", "games", "memory"}
TOPICS = sorted({module.name for module in pkgutil.iter_modules(goterm.bench.__path__)} - TOOLS)


@click.command()
@click.argument("topics", nargs=-1, type=click.Choice(TOPICS))
def command(topics: tuple[str, ...]) -> None:
    """Measure speed and memory on this machine: every topic, or those named."""
    warm_up()
    for topic in topics or TOPICS:
        click.echo(topic)
        for figure in importlib.import_module(f"goterm.bench.{topic}").figures():
            click.echo(f"  {figure}")
