"""Measure how often the reader is right at each confidence, on fresh rendered sheets of every case."""

from bisect import bisect
from collections import Counter

import click

import scorer
from tools.render.cases import CASES, case

BANDS = (0.5, 0.7, 0.85, 0.95, 1)


@click.command(help=__doc__)
@click.option("--seed", default=3000, help="The first sheet's seed.")
@click.option("--count", default=12, help="Sheets for each case.")
def main(seed: int, count: int) -> None:
    places: Counter[int] = Counter()
    right: Counter[int] = Counter()
    for made in (case(name, number) for name in CASES for number in range(seed, seed + count)):
        if not made.label.get("border") or made.label.get("ambiguous"):
            continue  # Its places have no fixed numbers, or are out of view.
        try:
            result = scorer.score(made.pixels).to_dict()
        except scorer.ScorerError:
            continue
        if result["size"] != made.label["size"] or any(
            doubt["matters"] and doubt["kind"] not in ("mark", "ink", "outline", "rules", "crossing")
            for doubt in result["doubts"]
        ):
            continue  # The whole sheet is in doubt.
        read, true = "".join(result["board"]), "".join(made.label["board"])
        pairs = Counter(zip(read, true, strict=True))
        meant = {symbol: max(set(true), key=lambda other: pairs[symbol, other]) for symbol in set(read)} | {".": "."}
        confidences = [1.0] * len(read)
        for doubt in result["doubts"]:
            for x, y in doubt["at"] if doubt["kind"] in ("mark", "ink") else ():
                i = (y - 1) * result["size"][0] + x - 1
                confidences[i] = min(confidences[i], doubt["confidence"])
        for symbol, truth, confidence in zip(read, true, confidences, strict=True):
            band = bisect(BANDS[1:-1], confidence)
            places[band] += 1
            right[band] += meant[symbol] == truth
    for band in sorted(places):
        share = right[band] / places[band]
        click.echo(f"{BANDS[band]:.2f} to {BANDS[band + 1]:.2f}: {places[band]:7} places, {share:.3%} right")


if __name__ == "__main__":
    main()
