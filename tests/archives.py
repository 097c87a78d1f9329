"""A ZIP made in memory, from its members' bytes by name."""

import zipfile
from io import BytesIO


def zipped(members, method=zipfile.ZIP_DEFLATED):
    stream = BytesIO()
    with zipfile.ZipFile(stream, "w", method) as writer:
        for name, data in members.items():
            writer.writestr(name, data)
    return stream.getvalue()
