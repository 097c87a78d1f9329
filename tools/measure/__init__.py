"""Measure the reader on labelled sheets: `compare` grades one result, and `calibration` checks its confidences."""
