"""The `linreg` command: the app, from any folder, with any of Streamlit's options."""

import sys
from pathlib import Path


def main() -> None:
    from streamlit.web import cli

    package = Path(__file__).parent
    # A wheel carries the app inside the package; in a checkout it lies beside it.
    folder = package / "_app" if (package / "_app").is_dir() else package.parent
    cli.main(["run", str(folder / "app.py"), *sys.argv[1:]], prog_name="streamlit")
