"""A server and a browser, for the benchmarks and the browser tests."""

import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
CHROMIUM = shutil.which("chromium")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
IDLE = """() => document.querySelector('[data-test-script-state=notRunning]')
    && document.querySelector('.lr-lead, [data-testid=stAlert], .lr-concern, [data-testid=stException]')
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')
    && [...document.querySelectorAll('.lr-slider')].every(node => !node.state.flying)
    && [...document.querySelectorAll('.lr-chart:not(.lr-absent)')].every(node => node.dataset.draws)"""


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    log: Path


@contextmanager
def serving(script=ROOT / "app.py", *options):
    """A cold server on a free loopback port, started from the script's own folder."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", str(script), f"--server.port={port}", *options]
    command += ["--server.address=127.0.0.1", "--server.headless=true", "--browser.gatherUsageStats=false"]
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=Path(script).parent, stdout=log, stderr=log)
        server = Server(f"http://127.0.0.1:{port}", process, Path(log.name))
        try:
            _wait_for(server)
            yield server
        finally:
            process.kill()
            process.wait()


def _wait_for(server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 60
    while server.process.poll() is None and time.monotonic() < deadline:
        try:
            return direct.open(f"{server.url}/_stcore/health", timeout=5).close()
        except OSError:
            time.sleep(0.05)
    raise RuntimeError(f"The server did not start:\n{server.log.read_text()}")


@contextmanager
def browsing():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        browser.close()


def new_page(browser, width=1366, height=768, **options):
    return browser.new_context(viewport={"width": width, "height": height}, **options).new_page()


def settle(page, timeout=60_000):
    """Wait until the app has answered and drawn everything, and has stayed so for a moment."""
    while True:
        page.wait_for_function(IDLE, timeout=timeout)
        page.wait_for_timeout(250)
        if page.evaluate(IDLE):
            return


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label).first
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option, exact=True).click()
    page.keyboard.press("Escape")
    settle(page)


def upload(page, file):
    sidebar = page.get_by_test_id("stSidebar")
    sidebar.get_by_text("Upload", exact=True).first.click()
    settle(page)
    with page.expect_response(
        lambda response: "upload_file" in response.url and response.request.method == "PUT"
    ):
        sidebar.locator("input[type=file]").set_input_files(file)
    page.wait_for_timeout(200)
    settle(page)
