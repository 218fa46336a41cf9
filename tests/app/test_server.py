from unittest.mock import MagicMock

from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_session_storage import MemorySessionStorage

from linreg.ui import server


def test_an_expired_session_gives_up_its_upload(monkeypatch):
    """This reaches into Streamlit, so a new version of it may need another way in."""
    monkeypatch.setattr(Runtime, "_instance", None)
    storage, left = MemorySessionStorage(ttl_seconds=0), MagicMock()
    Runtime(
        RuntimeConfig(
            "app.py",
            media_file_storage=MagicMock(),
            uploaded_file_manager=MagicMock(),
            session_storage=storage,
        )
    )
    left.session.session_state = {"upload": b"private"}
    storage.save(left)
    server._end_expired_sessions()
    assert left.session.session_state == {}
