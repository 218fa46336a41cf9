"""Every page and tab in Chromium, on tables from tiny to large."""

import tempfile
import time
from pathlib import Path

from app import PAGES
from benchmarks.harness import IDLE, browsing, new_page, serving, settle, upload
from benchmarks.inputs import tables
from benchmarks.results import markdown

COUNT_MESSAGES = """window.messages = 0;
window.WebSocket = class extends WebSocket {
  constructor(...parts) { super(...parts); this.addEventListener("message", () => window.messages++); }
};"""
# A short run can be over before the page has shown that it began, so the server's messages tell.
_ARM = f"""() => {{
  const isIdle = {IDLE}, before = messages;
  window.answered = new Promise((resolve, reject) => {{
    setTimeout(reject, 60_000, "no answer");
    let start, seen, since, frames = 0;
    for (const type of ["pointerdown", "keydown"]) {{
      document.addEventListener(type, (event) => (start ??= event.timeStamp), {{ once: true, capture: true }});
    }}
    const look = () => {{
      if (!(messages > before + 20 && isIdle()) || seen !== messages) [seen, frames] = [messages, 0];
      else if (!frames++) since = performance.now();
      if (frames > 3) resolve(since - start);
      else requestAnimationFrame(look);
    }};
    look();
  }});
}}"""


def timed(page, act):
    """Milliseconds from a click or a key until the page has been redrawn."""
    page.evaluate(_ARM)
    act()
    milliseconds = page.evaluate("window.answered")
    settle(page)
    return f"{round(milliseconds, -1):,.0f}"


def visit_all(page):
    """For each panel, the time to open it and the time of a step of Collinearity."""
    slider, found = page.get_by_role("slider", name="Collinearity"), {}
    for name in [*PAGES[1:], PAGES[0]]:
        opening = timed(page, page.get_by_role("link", name=name.title()).click)
        for number, tab in enumerate(page.get_by_role("tab").all() or [None]):
            if number:
                opening = timed(page, tab.click)
            step = timed(page, lambda: slider.press("ArrowRight"))
            found[name.title() + (f": {tab.inner_text()}" if tab else "")] = f"{opening} / {step}"
    return found


def measure(rng):
    columns = {}
    with browsing() as browser, tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        with serving() as server:
            page = new_page(browser)
            page.add_init_script(COUNT_MESSAGES)
            page.goto(server.url)
            page.wait_for_function(IDLE)
            cold = time.perf_counter() - start
            for name, make in tables(rng).items():
                make().to_parquet(file := Path(folder) / "table.parquet")
                page.goto(server.url)
                settle(page)
                upload(page, file)
                columns[name] = visit_all(page)
    panels = next(iter(columns.values()))
    rows = [[panel, *(times[panel] for times in columns.values())] for panel in panels]
    return f"From starting the server to four charts in a new browser: {cold:.1f} s.\n\n" + markdown(
        ["Panel", *columns], rows
    )
