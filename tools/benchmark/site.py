"""Measure the app in Chromium: its download, a second visit's start, and photos against the installed program."""

import json
import multiprocessing
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import quote

import click
import psutil
from playwright.sync_api import sync_playwright

import scorer
from scorer.classroom.intake.inputs import Item, unpack
from scorer.formats.photos import has_picture_name
from tools.benchmark.photos import RENDER
from tools.benchmark.timing import SCORER, run
from tools.site import visitor
from tools.site.build import build
from tools.site.host import Host

Outcome = tuple[str, list[tuple[str, int]]]
"""A status, and each ink's score."""


@contextmanager
def served(site: Path | None) -> Iterator[tuple[Host, Path]]:
    """The site, built unless one is given, and a scratch folder."""
    with tempfile.TemporaryDirectory() as name:
        if site is None:
            build(site := Path(name, "site"))
        with Host(site) as host:
            yield host, Path(name)


def browser_cpu_seconds() -> float:
    """Unlike the clock's, these do not grow while other programs have the processor."""
    children = psutil.Process().children(recursive=True)
    return sum(sum(child.cpu_times()[:2]) for child in children if "chrom" in child.name())


def verdict_seconds(tab: visitor.Tab, photo: Path) -> tuple[float, float]:
    """From choosing the photo to its verdict on the screen, with its picture: by the clock and of the processor."""
    start, cpu = time.perf_counter(), browser_cpu_seconds()
    with tab.page.expect_navigation():
        tab.page.locator("input[type=file][multiple]").first.set_input_files(photo)
    tab.page.locator(".viewport").wait_for()
    taken = time.perf_counter() - start, browser_cpu_seconds() - cpu
    with tab.page.expect_navigation():
        tab.page.locator(".brand").click()
    return taken


def speed(host: Host, scratch: Path, repeats: int) -> list[tuple[str, float, float]]:
    """Each figure's name, its value and its limit."""
    photos = {"Dots": scratch / "dots.jpg", "Crystals": scratch / "crystals.jpg"}
    run(sys.executable, "-c", RENDER, *photos.values())
    starts, ours, installed = [], {game: [] for game in photos}, {game: [] for game in photos}
    with sync_playwright() as playwright:
        with visitor.device(playwright, scratch / "profile") as phone:
            tab = visitor.Tab(phone, host.url)
            tab.shell.locator("[data-sample]").click()
            tab.started().wait_for_url("**/sheets/*", wait_until="commit")
            megabytes = sum(size for _, size in host.sent) / 1e6
        host.online = False
        for visit in range(repeats):
            with visitor.device(playwright, scratch / "profile") as phone:
                start, cpu = time.perf_counter(), browser_cpu_seconds()
                tab = visitor.Tab(phone, host.url)
                tab.started()
                starts.append((time.perf_counter() - start, browser_cpu_seconds() - cpu))
                tab.request("class/changes")  # It is answered once the reader has been prepared.
                for game, photo in photos.items():
                    unseen = scratch / "unseen.jpg"
                    unseen.write_bytes(photo.read_bytes() + bytes(visit))
                    ours[game].append(verdict_seconds(tab, unseen))
            for game, photo in photos.items():
                installed[game].append(run(*SCORER, "score", photo).seconds)
    clock, cpu = map(median, zip(*starts, strict=True))
    rows = [("download for a first verdict, MB", megabytes, 20), (f"second visit, s ({cpu:.1f} s of CPU)", clock, 5)]
    for game in photos:
        (clock, cpu), floor = map(median, zip(*ours[game], strict=True)), median(installed[game])
        rows.append(
            (f"12 megapixels, {game}: {clock:.2f} s ({cpu:.2f} of CPU) against {floor:.2f} s", clock / floor, 4)
        )
    return rows


def outcome(result: dict[str, Any]) -> Outcome:
    return result["status"], sorted((player["name"], player["score"]) for player in result.get("players", ()))


def in_app(tab: visitor.Tab, photo: Path) -> Outcome:
    """The photo goes in as the page sends it, and its result is the one that the class has stored."""
    status, receipt, _ = tab.request(f"sheets?name={quote(photo.name)}", photo.read_bytes())
    if status != 200:
        raise click.ClickException(f"{photo}: {receipt.decode()}")
    stored = "id => pyodide.FS.readFile(`/data/Scorer/sheets/${id}.json`, { encoding: 'utf8' })"
    return outcome(json.loads(tab.python.evaluate(stored, unpack(Item(photo.name, photo))[0].id)))


def as_installed(photo: Path) -> Outcome:
    try:
        return outcome(scorer.score(photo).to_dict())
    except scorer.ScorerError:
        return "failed", []


def compare(host: Host, scratch: Path, folder: Path) -> list[tuple[str, float, float]]:
    photos = sorted(path for path in folder.rglob("*") if has_picture_name(path.name))
    counts: Counter[str] = Counter()
    with sync_playwright() as playwright, visitor.device(playwright, scratch / "profile") as phone:
        tab = visitor.Tab(phone, f"{host.url}#/class/pair")  # A screen that does not keep rendering itself.
        tab.started()
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as beside:
            for photo, (status, scores) in zip(photos, beside.map(as_installed, photos), strict=True):
                our_status, ours = in_app(tab, photo)
                kind = "equal" if ours == scores else "review" if "review" in (status, our_status) else "differ"
                counts[kind] += 1
                click.echo(".", nl=False, err=True)
                counts["statuses"] += status == our_status
                if (our_status, ours) != (status, scores):
                    click.echo(f"{photo.relative_to(folder)}: app {our_status} {ours}, installed {status} {scores}")
    click.echo(
        f"Of {len(photos)} photos, {counts['equal']} have equal scores, and {counts['statuses']} equal statuses."
    )
    return [(f"other scores with no review ({counts['review']} with one)", counts["differ"], 0)]


@click.command(help=__doc__)
@click.option("--site", type=click.Path(path_type=Path, exists=True), help="A site that is already built.")
@click.option("--photos", type=click.Path(path_type=Path, exists=True), help="Compare the scores of these instead.")
@click.option("--repeats", default=5)
def main(site: Path | None, photos: Path | None, repeats: int) -> None:
    with served(site) as (host, scratch):
        rows = compare(host, scratch, photos) if photos else speed(host, scratch, repeats)
    for what, figure, most in rows:
        click.echo(f"{what:64}{figure:8.2f}  at most {most:<5}{'' if figure <= most else 'MISSED'}")
    sys.exit(any(figure > most for _, figure, most in rows))


if __name__ == "__main__":
    main()
