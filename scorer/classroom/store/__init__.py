"""Storing a class: one SQLite file that holds every result, and the files that lie beside it."""

from scorer.classroom.store.store import Store

__all__ = ["Store"]
