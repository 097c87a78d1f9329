"""Who may see what. These are children's sheets, so a route is the teacher's unless it says otherwise."""

from collections.abc import Callable
from typing import NoReturn, TypeVar

from flask import current_app, g, redirect, request, session, url_for
from werkzeug import Response

from scorer.errors import ScorerError
from scorer.web.links import PUPIL, TEACHER
from scorer.web.network import LOOPBACK, lan_addresses
from scorer.web.site import site

MAX_OWN_SHEETS = 30
"""The latest uploads that a pupil's phone may look at again. Their ids must fit in a cookie."""

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

_View = TypeVar("_View", bound=Callable[..., object])
_pupils_views: set[Callable[..., object]] = set()


def pupils_too(view: _View) -> _View:
    """Opens a route to the pupils' link. One with a sheet's `id` opens only to the phone that sent that sheet."""
    _pupils_views.add(view)
    return view


def admit() -> Response | None:
    """Runs before every request: refuses it, or settles `g.role`."""
    _refuse_other_sites()
    if request.endpoint == "static":
        return None
    links = site().links
    if links and "key" in request.args:
        session["role"] = links.role(request.args["key"]) or _refuse("no-link")
        session.permanent = True
        return redirect(url_for("uploads.home"))  # The secret leaves the address bar, which may be on a projector.
    g.role = session.get("role") if links else TEACHER
    if g.role is None:
        _refuse("no-link")
    if g.role == PUPIL and request.endpoint and not _open_to_pupil(request.endpoint):
        _refuse("teacher-only")
    return None


def protect(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def is_teacher() -> bool:
    return bool(g.get("role") == TEACHER)


def own_sheets() -> list[str]:
    return list(session.get("sheets", ()))


def remember_own(id: str) -> None:
    session["sheets"] = [*(other for other in own_sheets() if other != id), id][-MAX_OWN_SHEETS:]


def _open_to_pupil(endpoint: str) -> bool:
    id = (request.view_args or {}).get("id")
    return current_app.view_functions[endpoint] in _pupils_views and (id is None or id in own_sheets())


def _refuse_other_sites() -> None:
    """A page from elsewhere, open in the teacher's browser, must not reach us under its own name or ours."""
    host = request.headers.get("Host", "").lower()
    name = host.partition(":")[0]
    if name not in (LOOPBACK, "localhost") and not (site().links and name in lan_addresses()):
        _refuse("foreign")
    if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
        _refuse("foreign")


def _refuse(reason: str) -> NoReturn:
    raise ScorerError("forbidden", f"web.error.{reason}")
