"""ppgen preview"""

import signal
import sys
import threading
from contextlib import closing, suppress
from typing import Any

import click

from ppgen.cli.flags import ALL, Command, flags
from ppgen.cli.report import echo

_NOT_HERE = ("out", "select", "changed_since", "max_dpi")


@click.command(cls=Command, headings={"Browser": "--port --no-open"})
@click.argument("game", required=False)
@click.option(
    "--port",
    metavar="N",
    type=click.IntRange(0, 65535),
    help="Listen on this port. The default is the first free one from 8340.",
)
@click.option("--no-open", is_flag=True, help="Print the address, and open no browser.")
@flags(*(name for name in ALL if name not in _NOT_HERE))
def preview(game: str | None, port: int | None, no_open: bool, **options: Any) -> None:
    """Show a game in the browser, live as you edit it.

    The page has every piece, the sheets and the booklet, and follows each save of the game's
    files. With no GAME it opens a shelf of games, and takes a dropped spreadsheet or PDF. Only
    this computer can reach it. Ctrl-C stops it.

    \b
    Examples:
      ppgen preview
      ppgen preview mygame --paper a4
    """
    import webbrowser
    from typing import cast

    from ppgen.pipeline.options import Options
    from ppgen.preview.server import serving
    from ppgen.preview.session import Session

    sys.setswitchinterval(0.001)  # or a long turn of the engine's thread holds up a picture
    session = Session(game, cast(Options, options))

    def terminate(*_: object) -> None:
        """Ends at once, as the signal would, but without leaving dropped files behind."""
        with suppress(OSError):
            session.close()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)

    def interrupt(*_: object) -> None:
        session.stop()  # as an exception is lost if it is raised in a finalizer
        raise KeyboardInterrupt

    with suppress(KeyboardInterrupt), closing(session), serving(session, port) as address:
        echo(f"Previewing {game or 'the shelf of games'} at {address}")
        echo("Save a file to update the page. Ctrl-C stops.")
        if not no_open:  # some browsers hold the call until they are closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        signal.signal(signal.SIGTERM, terminate)
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, interrupt)
        session.run()
