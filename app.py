"""The list of pages. Start with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from linreg.ui import server, shell

PAGES = ("explore", "data", "features", "residuals", "collinearity", "likelihood", "solvers")
FOLDER = Path(__file__).parent / "pages"


def main() -> None:
    pages = {
        name: st.Page(FOLDER / f"{name}.py", title=name.title(), url_path=name, default=name == PAGES[0])
        for name in PAGES
    }
    shell.run(pages)


# With a plain script, Streamlit would skip this file on a deep link to a cold server.
app = st.App(main, routes=server.ROUTES, lifespan=server.lifespan)

if __name__ == "__main__":
    main()
