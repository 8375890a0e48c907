"""`goterm gtp`."""

import click

from goterm.cli.options import with_session
from goterm.cli.start import with_start
from goterm.gtp.streams import serve_streams
from goterm.session.session import Session


@click.command()
@with_session
@with_start
def command(session: Session) -> None:
    """Speak the Go Text Protocol, version 2, on standard input and output."""
    serve_streams(session)
