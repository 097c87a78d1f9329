"""python-bidi's older algorithm, in pure Python, which the build takes from its wheel."""

from bidi_in_python.algorithm import get_display

__all__ = ["get_display"]
