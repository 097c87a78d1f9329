"""The class as a whole: its name and rules, the other classes, the files to hand out, and news of any change."""

from io import BytesIO

from flask import Blueprint, abort, render_template, request, send_file, url_for
from werkzeug import Response

from scorer.classroom.publish.exports import Snapshot
from scorer.classroom.store import backups
from scorer.classroom.store.folder import PUBLISHED
from scorer.classroom.tournament import class_rules
from scorer.errors import ScorerError
from scorer.formats.names import tidy
from scorer.messages import without_options
from scorer.rules import all_choices
from scorer.web import answers, fields
from scorer.web.language import language
from scorer.web.prefix import in_class
from scorer.web.saving import is_reminded
from scorer.web.site import class_key, room, site

routes = Blueprint("classes", __name__, url_prefix="/class")


@routes.get("/settings")
def settings() -> str:
    choices = all_choices()
    chosen = {option: values[0] for option, values in choices.items()} | room().settings.rules.to_dict()
    return render_template("settings.html", choices=choices, chosen=chosen)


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


@routes.post("/restore")
def restore() -> Response:
    backups.restore(site().path(class_key()), site().lang)
    return answers.done(then=url_for("rounds.show"))
