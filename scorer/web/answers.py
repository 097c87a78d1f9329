"""What the server answers to a form that it has carried out. `static/js/forms.js` is the other half."""

from werkzeug import Response

from scorer.classroom import Entry


def done(edited: Entry | None = None, *, then: str = "", remark: str = "") -> Response:
    """`then` is the screen to go to, and `remark` a line to show. An edited sheet's new revision goes along."""
    headers = ({"Location": then} if then else {}) | ({"Scorer-Revision": str(edited.revision)} if edited else {})
    return Response(remark, 200 if remark else 204, headers, mimetype="text/plain")
