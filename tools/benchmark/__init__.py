"""Speed and memory, one module a subject: `python -m tools.benchmark.photos`, and so on."""
