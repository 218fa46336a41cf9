"""From a key press on Collinearity to four charts repainted, in Chromium."""

import statistics
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.harness import ROOT, browsing, new_page, serving, settle, upload
from benchmarks.inputs import random_frame
from benchmarks.results import Row

STOCK_APP = ROOT.parent / "shared" / "stock_app.py"
# No stop is visited twice. The app prepares the next stop after a single step, but cannot foresee a jump.
STEPS, JUMPS = 25, 8

_ARM = """() => {
  const charts = () => [...document.querySelectorAll(".js-plotly-plot")].filter((node) => node._fullLayout);
  const before = new Set(charts().map((node) => node.data));
  window.repainted = new Promise((resolve, reject) => {
    setTimeout(reject, 20_000, "the charts did not change");
    document.addEventListener("keydown", (press) => {
      const look = () => {
        const done = charts().filter((node) => !before.has(node.data)).length === 4;
        // A task that is queued in an animation frame runs once that frame is painted.
        if (done) setTimeout(() => resolve(performance.now() - press.timeStamp));
        else requestAnimationFrame(look);
      };
      look();
    }, { once: true, capture: true });
  });
}"""


def press(page, key="ArrowRight"):
    """Seconds until the page has painted four new charts."""
    page.get_by_role("slider", name="Collinearity").focus()
    page.evaluate(_ARM)
    page.keyboard.press(key)
    seconds = page.evaluate("window.repainted") / 1000
    page.wait_for_timeout(400)
    return seconds


def opened(browser, server):
    page = new_page(browser)
    page.goto(server.url)
    page.wait_for_function("document.querySelectorAll('.js-plotly-plot .main-svg').length >= 8")
    page.wait_for_timeout(1000)
    return page


def measure(rng, stock_app=STOCK_APP):
    with ExitStack() as stack:
        browser, ours = stack.enter_context(browsing()), stack.enter_context(serving())
        pages = {"usual": opened(browser, ours), "large": opened(browser, ours)}
        if Path(stock_app).exists():
            pages["stock"] = opened(browser, stack.enter_context(serving(stock_app)))
        file = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "large.parquet"
        random_frame(rng, 1_000_000, 20).to_parquet(file)
        upload(pages["large"], file)
        # The first step adds the copy, and with it a line of text that resizes the charts.
        for page in pages.values():
            press(page)
        settle(pages["large"])
        steps, jumps = (
            _interleaved(pages, key, count) for key, count in [("ArrowRight", STEPS), ("PageDown", JUMPS)]
        )
    for work, times in ("Key press, one step", steps), ("Key press, a jump of three steps", jumps):
        if "stock" in times:
            yield Row(
                f"{work}, to four charts repainted", times["usual"], "plain Streamlit app", times["stock"], 4
            )
        yield Row(
            "The same, 1,000,000 × 20 uploaded",
            times["large"],
            "linreg on the default data",
            times["usual"],
            0.5,
        )


def _interleaved(pages, key, count):
    # The plain app does the same work for any move, and its longer jumps would run off its slider.
    keys = {name: "ArrowRight" if name == "stock" else key for name in pages}
    times = [{name: press(page, keys[name]) for name, page in pages.items()} for _ in range(count)]
    return {name: statistics.median(each[name] for each in times) for name in pages}
