"""The media types of the page's own files.

Python would ask the system, and Windows' registry holds whatever some installer has put there. A browser refuses a
script or a style sheet that is called plain text.
"""

import mimetypes

TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/vnd.microsoft.icon",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


def register() -> None:
    for suffix, media_type in TYPES.items():
        mimetypes.add_type(media_type, suffix)
