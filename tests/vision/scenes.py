"""Plain scenes for the renderer, which tests then vary."""

CRYSTALS = {
    "game": "crystals",
    "inks": ("blue", "red"),
    "tool": "pencil",
    "size": (14, 14),
    "fill": 0.5,
    "pixels": 1100,
}
