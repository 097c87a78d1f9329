"""A referee for Dots and Crystals played on squared paper."""
