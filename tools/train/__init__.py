"""Train the network on rendered pages: `python -m tools.train`."""
