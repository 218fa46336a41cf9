"""The palette. Figures are written in the light colours, and the browser swaps in the dark ones."""

from itertools import cycle

from linreg.solvers.table import SOLVERS

#: Red, green and blue of each light colour, to those of its dark twin.
DARK: dict[str, str] = {}


def _color(light: str, dark: str) -> str:
    DARK[light] = dark
    return f"rgba({light},1)"


def faded(color: str, opacity: float) -> str:
    return f"{color.rpartition(',')[0]},{opacity:.3g})"


INK = _color("31,41,55", "229,231,235")
MUTED = _color("98,108,124", "156,163,175")
GRID = _color("232,235,240", "38,44,55")
PAPER = _color("255,255,255", "15,18,24")
ACCENT = _color("37,99,200", "110,168,254")
# WebGL blends translucent lines wrongly, so 3-D charts take these instead.
RULE = _color("205,211,220", "62,70,85")
PALE = _color("160,188,234", "58,88,134")
CLEAR = faded(PAPER, 0)

# After Okabe and Ito's set, which colour-blind readers can tell apart.
WARM = _color("205,80,0", "255,133,76")
AMBER = _color("214,146,0", "240,184,60")
BROWN = _color("140,98,57", "196,154,108")
PINK = _color("196,100,155", "228,146,192")
GREEN = _color("0,142,104", "52,200,156")
SKY = _color("40,160,205", "110,214,240")
OLIVE = _color("122,134,30", "184,198,84")
VIOLET = _color("130,88,204", "178,148,240")

SERIES = (ACCENT, WARM, GREEN, PINK, AMBER, SKY, VIOLET, BROWN, OLIVE)
SOLVER = {
    **dict(zip(SOLVERS, cycle((WARM, AMBER, BROWN, PINK, GREEN, SKY, OLIVE, VIOLET)), strict=False)),
    "exact": ACCENT,
}
VERDICT = {"clear": ACCENT, "fragile": PINK, "entangled": WARM, "unclear": MUTED, "redundant": VIOLET}
SEQUENTIAL = [[0, faded(ACCENT, 0.04)], [1, ACCENT]]
DIVERGING = [[0, WARM], [0.5, PAPER], [1, ACCENT]]
