"""The class folder: its sheets, the batch run that fills it, and the tables and report made from it."""

from scorer.classroom.entry import Entry
from scorer.classroom.store import Classroom, StaleEdit

__all__ = ["Classroom", "Entry", "StaleEdit"]
