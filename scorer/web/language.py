"""The language of a request: the one that was chosen on this device, else the browser's, else the server's."""

import re

from flask import request
from werkzeug import Response

from scorer.messages import LANGUAGES, say, without_options
from scorer.web.site import site

COOKIE, COOKIE_SECONDS = "scorer-lang", 365 * 24 * 3600


def language() -> str:
    for chosen in (request.args.get("lang"), request.cookies.get(COOKIE)):
        if chosen in LANGUAGES:
            return chosen
    accepted = (tag.partition("-")[0].lower() for tag in request.accept_languages.values())
    return next((lang for lang in accepted if lang in LANGUAGES), site().lang)


def remember(response: Response) -> Response:
    if "lang" in request.args:
        response.set_cookie(COOKIE, language(), max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


def plain(sentence: str) -> str:
    """A sentence of the referee's for the page: with no command-line option, and no line break within `(2, 3)`."""
    return re.sub(r"(\(-?\d+,) (-?\d+\))", "\\1\u00a0\\2", without_options(sentence))


def text(key: str, /, **details: object) -> str:
    """A sentence of the page's own catalogue."""
    return say(language(), f"web.{key}", **details)
