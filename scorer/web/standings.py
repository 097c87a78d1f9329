"""The standings: on a screen or on paper, and with the round's pairs on a projector."""

from flask import Blueprint, render_template, request

from scorer.classroom.tournament import pairing, progress, pupils
from scorer.classroom.tournament.standings import Standing, standings
from scorer.web.site import room

routes = Blueprint("standings", __name__, url_prefix="/class")


@routes.get("/standings")
def show() -> str:
    with room().db.reading():
        tables = standings(room())
        game = _chosen(tables)
        table = tables.get(game, [])
        played = {each.round for row in table for each in row.games}
        number_of = {row.pupil: number for number, row in enumerate(table, 1)}
        return render_template(
            "standings.html",
            numbers=lambda names: sorted(number_of[name] for name in names if name in number_of),
            tables=tables,
            game=game,
            table=table,
            rounds=[round for round in room().rounds.all() if round.name in played],
            missing=progress.missing(room()),
            merges=pupils.likely_merges(room()),
        )


@routes.get("/projector")
def projector() -> str:
    with room().db.reading():
        round, tables = room().rounds.latest(), standings(room())
        game = _chosen(tables)
        state = progress.of_round(room(), round) if round else None
        return render_template(
            "projector.html", state=state, game=game, table=tables.get(game, []), missing=progress.missing(room())
        )


def _chosen(tables: dict[str, list[Standing]]) -> str:
    usual = pairing.usual_game(room())
    return next((game for game in (request.args.get("game", ""), usual, *tables) if game in tables), usual)
