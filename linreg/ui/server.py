"""What the web server does besides running pages."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route

from linreg.export.plotly_file import PLOTLY_FILE

PLOTLY_PATH = f"plotly-{version('plotly')}.min.js"


async def _plotly(_: Request) -> FileResponse:
    return FileResponse(PLOTLY_FILE, headers={"Cache-Control": "max-age=31536000, immutable"})


ROUTES = [Route(f"/{PLOTLY_PATH}", _plotly)]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    # The imported libraries never become garbage, and walking them would take most of each collection.
    gc.freeze()
    yield
