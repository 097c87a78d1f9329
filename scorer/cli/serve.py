"""`scorer serve`: the page."""

import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click
import segno

from scorer.classroom import Classroom
from scorer.cli.options import lang_option, language
from scorer.messages import say
from scorer.web.links import ROLES, TEACHER, Links
from scorer.web.network import EVERY_INTERFACE, LOOPBACK, lan_addresses, listen

DEFAULT_PORT = 8642
DEFAULT_FOLDER = "~/Scorer"


def _help(name: str) -> str:
    return say(language(), f"web.help.{name}", port=DEFAULT_PORT, folder=Path(DEFAULT_FOLDER).expanduser())


@click.command(help=_help("serve"))
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, metavar="N", help=_help("port"))
@click.option("--lan", is_flag=True, help=_help("lan"))
@click.option("--data", type=click.Path(path_type=Path), default=DEFAULT_FOLDER, metavar="DIR", help=_help("data"))
@click.option("--no-browser", is_flag=True, help=_help("no-browser"))
@lang_option
def command(port: int, lan: bool, data: Path, no_browser: bool, lang: str) -> None:
    from scorer.web.server import Server

    folder = data.expanduser().resolve()
    with listen(EVERY_INTERFACE if lan else LOOPBACK, port) as listener, Classroom(folder, lang=lang) as room:
        links = Links.of(folder) if lan else None
        server = Server(room, listener, links)
        url = links.url(TEACHER, LOOPBACK, server.port) if links else f"http://{LOOPBACK}:{server.port}/"
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if links:
            _show_links(links, server.port, lang)
        click.echo(say(lang, "web.start.running", url=url, folder=folder))
        if not no_browser and _has_browser():
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        server.run()


def _show_links(links: Links, port: int, lang: str) -> None:
    addresses = lan_addresses()
    if not addresses:
        click.echo(say(lang, "web.connect.no-network") + "\n")
        return
    for role in ROLES:
        url = links.url(role, addresses[0], port)
        click.echo(f"{say(lang, f'web.connect.{role}')}: {url}")
        with suppress(UnicodeEncodeError):  # A code page with no block characters gets the links alone.
            "▀▄█".encode(sys.stdout.encoding)
            segno.make_qr(url).terminal(compact=True, border=2)
        click.echo()


def _has_browser() -> bool:
    """On Linux with no display, `webbrowser` would start a text browser over our own messages."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
