"""The class as a whole: its name and rules, the other classes, the files to hand out, and news of any change."""

from io import BytesIO

from flask import Blueprint, abort, render_template, request, send_file, url_for
from werkzeug import Response

from scorer.classroom.publish.exports import Snapshot
from scorer.classroom.publish.notes import round_title
from scorer.classroom.store import backups
from scorer.classroom.store.folder import PUBLISHED
from scorer.classroom.tournament import class_rules
from scorer.errors import ScorerError
from scorer.formats.names import tidy
from scorer.messages import without_options
from scorer.rules import all_choices
from scorer.web import answers, fields
from scorer.web.language import language, text
from scorer.web.prefix import in_class
from scorer.web.saving import is_reminded
from scorer.web.site import REMOVED, class_key, room, site

routes = Blueprint("classes", __name__, url_prefix="/class")


def shown_title(key: str, title: str) -> str:
    """The app's first class goes by a folder that nobody sees or chose, so its screens have words for that name."""
    return text("class.first") if site().in_browser and not key and title == site().folder.name else title


@routes.get("/settings")
def settings() -> str:
    choices = all_choices()
    chosen = {option: values[0] for option, values in choices.items()} | room().settings.rules.to_dict()
    return render_template("settings.html", choices=choices, chosen=chosen, contents=_contents)


@routes.get("/changes")
def changes() -> str:
    """Screens that update themselves ask for this, and render again when it differs from what they were made with.

    It is the count of changes. Saving the class is not one, but the app's screens show whether that has been done.
    """
    return f"{room().changes}{' unsaved' if is_reminded() else ''}"


@routes.get("/<name>")
def download(name: str) -> Response:
    """Made for this request, in its language. The folder's own copy is neither needed nor touched."""
    stream = BytesIO()
    Snapshot.of(room(), language()).write(name, stream) if name in PUBLISHED else abort(404)
    stream.seek(0)
    return send_file(stream, as_attachment=True, download_name=name)


@routes.post("/rules")
def rules() -> Response:
    kept = class_rules.change(room(), fields.rules().over(room().settings.rules))
    said = [without_options(class_rules.why_kept(entry, error, language())) for entry, error in kept]
    return answers.done(remark=" ".join(said))


@routes.post("/title")
def rename() -> Response:
    if not (title := tidy(request.form["title"])):
        raise ScorerError("usage", "tournament.error.no-name")
    room().settings.set("title", title)
    return answers.done()


@routes.post("/new")
def add() -> Response:
    return answers.done(then=in_class(site().add_class(request.form["title"]), url_for("pupils.show")))


@routes.get("/remove")
def confirm_removal() -> str:
    if not class_key():
        raise ScorerError("usage", "web.removal.first")
    with room().db.reading():
        return render_template("removal.html", contents=_contents(class_key()), aside=site().folder / REMOVED)


@routes.post("/remove")
def remove() -> Response:
    site().remove_class(class_key(), fields.number(request.form["changes"]))
    return answers.done(then=in_class("", url_for("classes.settings", _anchor="classes")))


@routes.post("/restore")
def restore() -> Response:
    backups.restore(site().path(class_key()), site().lang)
    return answers.done(then=url_for("rounds.show"))


def _contents(key: str) -> str:
    """Enough to tell two copies of a class apart. Nothing for one that does not open."""
    try:
        store = site().room(key)
        with store.db.reading():
            sheets, pupils, latest = store.sheets.count(), len(store.pupils.all()), store.rounds.latest()
    except ScorerError:
        return ""
    counts = [text("class.sheets", n=sheets), text("pupils.count", n=pupils)]
    return " · ".join([*counts, round_title(latest.name, language())] if latest else counts)
