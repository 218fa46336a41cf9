"""The steps of the tour. tests/app/test_tour.py checks each claim against the numbers."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Lesson:
    title: str
    page: str
    #: What to move, and what to notice.
    text: str
    choices: dict[str, Any] = field(default_factory=dict)


LESSONS = (
    Lesson(
        "Least squares is maximum likelihood",
        "likelihood",
        "Move Tilt and Lift, then press Go to the optimum. The squares are smallest at the very line where the "
        "log-likelihood is highest.",
        {"width": 1, "rows": 25, "noise": 1.5},
    ),
    Lesson(
        "Collinearity widens the intervals but spares the predictions",
        "collinearity",
        "Drag Collinearity three steps right, to ρ = 0.9999. The refitted coefficients spread about 70 times wider "
        "than the orange ring of no overlap, while the predictions stay where they were.",
        {"collinearity": 1, "why": "Sampling"},
    ),
    Lesson(
        "A dependency that correlation cannot see",
        "collinearity",
        "Here `x6` follows the sum of five features; take some out of that sum in the sidebar, and compare. With all "
        "five, no pair of features has a correlation above 0.6, yet every VIF is over 50.",
        {
            "width": 6,
            "copy_of": ["x1", "x2", "x3", "x4", "x5"],
            "collinearity": 3,
            "why": "Diagnostics",
        },
    ),
    Lesson(
        "Exact dependence",
        "explore",
        "Step Collinearity back by one, and forward again. At the last stop `x4` equals `x1`, so the optimum is a "
        "whole line and `x4` gets no coefficient, though R² hardly changes.",
        {"collinearity": 27},
    ),
    Lesson(
        "The inverse loses digits",
        "explore",
        "Drag Collinearity to the right and watch the bar of Inverse. Forming XᵀX squares κ, so each step costs "
        "about a digit: about half are left here, and none by ρ = 1 − 10⁻¹⁸.",
        {"collinearity": 10, "solver": "inverse"},
    ),
    Lesson(
        "QR keeps them",
        "solvers",
        "Drag Collinearity and follow the marker along the curves. Householder never forms XᵀX, so where the inverse "
        "has no digit left it still has more than 6.",
        {"collinearity": 18, "solver": "householder"},
    ),
    Lesson(
        "Longley in float32",
        "explore",
        "Switch Solver between Inverse and Householder. On this real data from 1967, in single precision, the "
        "inverse gets not one digit right and Householder gets several.",
        {"source": "example", "example": "longley", "solver": "inverse", "precision": "float32"},
    ),
    Lesson(
        "Your own file",
        "features",
        "Choose a CSV or Excel file in the sidebar, then its target. Each feature gets a verdict with its reason, "
        "and the Data page shows exactly which rows were fitted.",
        {"source": "upload"},
    ),
)
