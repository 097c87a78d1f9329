"""Everything that can be asked of a rendered sheet. What is not asked for is chosen by the seed."""

from dataclasses import dataclass

from tools.render.games import Position


@dataclass(frozen=True)
class Scene:
    game: str | None = "dots"
    """`dots`, `crystals`, or None for a page with no game."""
    size: tuple[int, int] | None = None
    inks: tuple[str, ...] | None = None
    tool: str | None = None
    """`ballpoint`, `gel`, `felt` or `pencil`."""
    fill: float | None = None
    """The share of the places that are taken."""
    position: Position | None = None
    """Draw this, of the same `size`, rather than a random game."""
    border: bool = True
    traced: bool = True
    fault: str | None = None
    """One outline is wrong: `diagonal`, `gap`, `opponent` or `open` in Dots, `asymmetric` in Crystals."""
    messy: bool = False
    """Marks stray, spill over, and are crossed out, rubbed out or drawn over."""
    pen_change: bool = False

    classic: bool = False
    one_pen: bool = False
    dots: str | None = None
    """`blot`, `spiral`, `cross`, `hollow`, `pinpoint` or `blob`."""
    hatched: bool = False
    joined: bool = False
    """The players join neighbouring dots as they go."""

    shading: str | None = None
    """`solid`, `scribble`, `hatch` or `sweep`."""
    rings: str = "loose"
    """`loose`, or `edges` for lines along the cells."""

    paper: str = "squared"
    """A key of `paper.RULINGS`."""
    faint: bool = False
    tally: bool = True
    """A title, points and a score may be written by the field. The figures are not the true ones."""
    homework: bool = False
    show_through: bool = False
    second_game: bool = False
    go: bool = False
    """With no game: a Go board rather than homework."""

    tilt: float = 12
    """The camera's greatest slant, in degrees."""
    turn: float | None = None
    """The page's rotation in degrees; by default a few either way."""
    bend: str | None = None
    """`curl`, `fold` or `spine`, which adds the facing page."""
    harsh_light: bool = False
    """The lamp may be very dim, or very orange."""
    shadow: bool = False
    glare: bool = False
    blur: float = 0.02
    """In cells."""
    finger: bool = False
    """A finger lies over a corner of the field."""
    cut_off: bool = False
    pixels: int = 1600
    """The photo's long side."""
