"""What is drawn at each crossing, edge and cell of a flattened page, and in whose ink."""
