"""Blank sheets to print, and the pupils' names read back from a photo of one."""
