"""A visitor without a browser: it speaks Streamlit's own protocol, so that thirty fit on a small machine."""

import time
from urllib.request import Request, urlopen

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect
from websockets.typing import Subprotocol

_PATIENCE_SECONDS = 600


class Visitor:
    def __init__(self, url: str) -> None:
        with urlopen(Request(url, headers={"Accept": "text/html"})) as response:
            self.cookie = response.headers["set-cookie"].partition(";")[0]
        self._socket = connect(
            f"ws{url.removeprefix('http')}/_stcore/stream",
            subprotocols=[Subprotocol("streamlit")],
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            ping_interval=None,
            open_timeout=_PATIENCE_SECONDS,
            max_size=None,
        )
        self._query = ""

    def check(self, question: str) -> str:
        """Type a question, click Check, wait as the page does, and return the verdict's HTML."""
        self._query = ""
        form = self._draw()
        box = next(e.text_area.id for e in form if e.text_area.label == "Your question")
        button = next(e.button.id for e in form if e.button.label == "Check")
        page = self._draw(
            WidgetState(id=box, string_value=question), WidgetState(id=button, trigger_value=True)
        )
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (verdicts := [e.html.body for e in page if 'class="aa-verdict"' in e.html.body]):
            assert time.monotonic() < deadline, "The check never ended."
            time.sleep(2)
            page = self._draw()
        return str(verdicts[0])

    def leave(self) -> None:
        self._socket.close()

    def _draw(self, *widgets: WidgetState) -> list[Element]:
        request = BackMsg()
        request.rerun_script.query_string = self._query
        request.rerun_script.widget_states.widgets.extend(widgets)
        self._socket.send(request.SerializeToString())
        elements: list[Element] = []
        while True:
            received = self._socket.recv(_PATIENCE_SECONDS)
            assert isinstance(received, bytes)
            message = ForwardMsg.FromString(received)
            if message.HasField("page_info_changed"):
                self._query = message.page_info_changed.query_string
            element = message.delta.new_element
            assert not element.HasField("exception") and 'role="alert">' not in element.html.body, element
            elements.append(element)
            if (
                message.HasField("script_finished")
                and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
            ):
                return elements
