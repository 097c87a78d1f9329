"""reportlab imports Pillow, but calls it only to draw pictures, and a blank sheet has none."""

Image = None
