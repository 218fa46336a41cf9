"""Plotly's JavaScript, from the installed package: nothing is fetched from another host."""

from importlib.metadata import distribution
from pathlib import Path

PLOTLY_FILE = Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js")))
