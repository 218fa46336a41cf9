"""The controls in Chromium, on a tiny, a usual and a large table."""

import tempfile
import time
from pathlib import Path

from benchmarks.harness import browsing, new_page, serving, settle
from benchmarks.inputs import survey_frame
from benchmarks.pages import COUNT_MESSAGES, timed
from benchmarks.results import markdown

SHAPES = [(30, 3), (100_000, 10), (1_000_000, 48)]
# Where each is, its role and name, and the option to choose. They are used in this order.
CONTROLS = [
    ("Explore", None, "button", "Remove x2", None),
    ("Explore", None, "combobox", "Features", "x2"),
    ("Explore", None, "combobox", "Solver", "Householder"),
    ("Explore", None, "combobox", "Precision", "float32"),
    ("Features", "Verdicts", "radio", "HC3 (robust)", None),
    ("Features", "One feature", "combobox", "Feature", "w"),
    ("Features", "One feature", "button", "Drop it", None),
    ("Features", "One feature", "button", "Undo", None),
    ("Collinearity", "Remedies", "slider", "Ridge penalty", None),
    ("Collinearity", "Remedies", "slider", "Principal components", None),
    ("Likelihood", "A line by hand", "slider", "Tilt", None),
    ("Likelihood", "Surfaces", "slider", "σ", None),
    ("Likelihood", "Surfaces", "radio", "Held", None),
    ("Likelihood", "Derivation", "slider", "Your point, up", None),
    ("Solvers", "Accuracy", "slider", "Residual of the generated problems", None),
    ("Solvers", "Why QR", "slider", "ε²", None),
    ("Solvers", "Steps", "slider", "Step", None),
    ("Data", "New features", "button", "Add as a feature", None),
    ("Data", "Weights and intercept", "combobox", "Weights", "w"),
]


def use(page, where, tab, role, name, option):
    for kind, label in ("link", where), ("tab", tab):
        if label:
            page.get_by_role(kind, name=label).click()
            settle(page)
    control = page.get_by_role(role, name=name, exact=True)
    if role == "slider":
        return timed(page, lambda: control.press("ArrowLeft" if int(control.input_value()) else "ArrowRight"))
    if option is None:
        return timed(page, control.click)
    if control.input_value() == option:  # The app may have suggested this very feature.
        use(page, where, tab, role, name, "x0")
    control.click()
    control.fill(option)
    took = timed(page, page.get_by_role("option", name=option, exact=True).click)
    page.keyboard.press("Escape")
    return took


def measure(rng):
    columns = {}
    with browsing() as browser, serving() as server, tempfile.TemporaryDirectory() as folder:
        for rows, features in SHAPES:
            frame = survey_frame(rng, rows, features)
            frame[["w", *frame.columns.drop("w")]].to_parquet(file := Path(folder) / "table.parquet")
            page = new_page(browser)
            page.add_init_script(COUNT_MESSAGES)
            page.goto(f"{server.url}/?source=upload")
            settle(page)
            start = time.perf_counter()
            page.locator("input[type=file]").set_input_files(file)
            page.wait_for_function("document.querySelectorAll('.lr-chart[data-draws]').length === 4")
            first = f"{round(1e3 * (time.perf_counter() - start), -1):,.0f}"
            settle(page)
            columns[f"{rows:,} × {features + 2}"] = [first, *(use(page, *control) for control in CONTROLS)]
            page.context.close()
    names = [
        "The first fit",
        *(f"{where}: {name}" + f" ({option})" * bool(option) for where, *_, name, option in CONTROLS),
    ]
    return markdown(["Control", *columns], list(zip(names, *columns.values(), strict=True)))
