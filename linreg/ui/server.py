"""What the web server does besides running pages."""

import asyncio
import ctypes
import gc
import platform
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

import pyarrow as pa
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route
from streamlit.runtime import Runtime

from linreg.export.plotly_file import PLOTLY_FILE

PLOTLY_PATH = f"plotly-{version('plotly')}.min.js"
_RELEASE_SECONDS = 10


async def _plotly(_: Request) -> FileResponse:
    return FileResponse(PLOTLY_FILE, headers={"Cache-Control": "max-age=31536000, immutable"})


# Under any folder, so that it holds with a base path too.
ROUTES = [Route(f"/{{folder:path}}{PLOTLY_PATH}", _plotly)]


def _end_expired_sessions() -> None:
    """Streamlit drops them only when the next user leaves, holds on to the last, and has no public way to ask."""
    for _, expired in Runtime.instance()._session_mgr._session_storage._cache.expire():  # type: ignore[attr-defined]
        expired.session.shutdown()
        expired.session.session_state.clear()


async def _release_memory() -> None:
    """Free what users who have left were holding, their files above all."""
    while True:
        await asyncio.sleep(_RELEASE_SECONDS)
        _end_expired_sessions()
        gc.collect()
        if platform.libc_ver()[0] == "glibc":
            ctypes.CDLL(None).malloc_trim(0)


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    # The imported libraries never become garbage, and walking them would take most of each collection.
    gc.freeze()
    # Arrow's own allocator keeps what short-lived threads have freed.
    pa.set_memory_pool(pa.system_memory_pool())
    releasing = asyncio.create_task(_release_memory())
    yield
    releasing.cancel()
