"""A user without a browser: Streamlit's own messages over a WebSocket."""

import json
import time
import uuid

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

_PATIENCE_SECONDS = 120


class User:
    def __init__(self, url, query=""):
        self.url, self.query = url, query
        self.http = requests.Session()
        self.http.trust_env = False
        # A browser would retry on a connection that the server has just closed for being idle.
        self.http.headers["Connection"] = "close"
        self.http.get(f"{url}/_stcore/health")
        self.socket = connect(
            f"ws{url[4:]}/_stcore/stream", subprotocols=["streamlit"], max_size=None, proxy=None
        )
        self.session, self.page, self.pages, self.elements = "", "", {}, []
        self.run()

    def _messages(self, request):
        self.socket.send(request.SerializeToString())
        while True:
            yield ForwardMsg.FromString(self.socket.recv(_PATIENCE_SECONDS))

    def run(self, **widget):
        """Rerun the page, with one widget changed, and return the seconds until it has finished."""
        request, start = BackMsg(), time.perf_counter()
        request.rerun_script.query_string, request.rerun_script.page_script_hash = self.query, self.page
        if widget:
            request.rerun_script.widget_states.widgets.add(**widget)
        self.elements = []
        for message in self._messages(request):
            kind = message.WhichOneof("type")
            if kind == "new_session":
                self.session = message.new_session.initialize.session_id
            elif kind == "navigation":
                self.pages = {
                    page.page_name.lower(): page.page_script_hash for page in message.navigation.app_pages
                }
            elif kind == "delta" and (name := message.delta.new_element.WhichOneof("type")):
                self.elements.append((name, getattr(message.delta.new_element, name)))
            elif kind == "script_finished" and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                return time.perf_counter() - start
        return None

    def find(self, kind):
        return [element for name, element in self.elements if name == kind]

    @property
    def text(self):
        return " ".join(
            [*(each.body for each in self.find("html")), *(each.json for each in self.find("bidi_component"))]
        )

    @property
    def errors(self):
        return [str(each) for each in (*self.find("exception"), *self.find("alert"))]

    def open(self, page):
        self.page = self.pages[page]
        return self.run()

    def slide(self, step):
        slider = next(each for each in self.find("bidi_component") if each.id.endswith("-collinearity"))
        move = {"of": json.loads(slider.json)["key"], "value": step, "id": uuid.uuid4().hex}
        return self.run(id=slider.id, json_value=json.dumps({"move": move}))

    def choose(self, label, name):
        return self.run(
            id=next(each.id for each in self.find("selectbox") if each.label == label), string_value=name
        )

    def upload(self, name, content):
        request = BackMsg(
            file_urls_request={"request_id": "1", "file_names": [name], "session_id": self.session}
        )
        answer = next(each for each in self._messages(request) if each.HasField("file_urls_response"))
        urls = answer.file_urls_response.file_urls[0]
        token = {"X-Xsrftoken": self.http.cookies["_streamlit_xsrf"]}
        self.http.put(
            self.url + urls.upload_url, files={"file": (name, content)}, headers=token
        ).raise_for_status()
        info = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        return self.run(
            id=self.find("file_uploader")[0].id, file_uploader_state_value={"uploaded_file_info": [info]}
        )

    def leave(self):
        self.socket.close()
        self.http.close()
