"""The screen that says how to connect a phone, with the two links as QR codes."""

from flask import Blueprint, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from scorer.web.access import become_teacher_again, pupils_too
from scorer.web.links import ROLES
from scorer.web.network import lan_addresses
from scorer.web.site import class_key, site

routes = Blueprint("connect", __name__)


@routes.get("/connect")
def show() -> str:
    import segno

    links = site().links
    addresses = lan_addresses() if links else []
    address = next((each for each in addresses if each == request.args.get("address")), next(iter(addresses), None))
    urls = {role: links.url(role, address, site().port, class_key()) for role in ROLES} if links and address else {}
    codes = {role: Markup(segno.make_qr(url).svg_inline(omitsize=True, border=2)) for role, url in urls.items()}
    others = [each for each in addresses if each != address]
    return render_template("connect.html", lan=bool(links), urls=urls, codes=codes, others=others)


@routes.get("/teacher")
@pupils_too
def back_to_teacher() -> Response:
    become_teacher_again()
    return redirect(url_for("rounds.show"))
