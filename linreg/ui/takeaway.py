"""The report and the script, as downloads."""

import streamlit as st

from linreg.export.script import script
from linreg.ui import show, widgets
from linreg.ui.work import Work


def buttons(work: Work) -> None:
    if work.fitted is None:
        return
    # The files are made on demand and outside the session, from these values alone.
    fit, origin, solver, precision = work.fit, work.table.origin, work.solver, work.precision
    selected = widgets.is_on("selected")

    def report() -> str:
        from linreg.export.report import report  # not needed for the first screen

        return report(fit, origin, solver, precision, selected)

    with st.container(horizontal=True, wrap=False):
        show.download_file("Report", "linreg-report.html", report, width="stretch")
        show.download_file("Script", "linreg_fit.py", lambda: script(origin, fit.model), width="stretch")
