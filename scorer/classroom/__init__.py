"""A class and its folder. Each of its four jobs has a folder here, and uses only those listed after it.

intake/      files in: folders, archives, workers, rosters
publish/     files out: tables, the report, blank sheets
tournament/  pupils, pairs, standings
store/       the database, the pictures, backups, and the upgrade of older folders

`Classroom`, in `room.py`, is the open class with all that a person can do to a sheet.
"""

from scorer.classroom.room import Classroom, StaleEdit
from scorer.classroom.store.entry import Entry

__all__ = ["Classroom", "Entry", "StaleEdit"]
