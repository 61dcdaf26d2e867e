import hashlib
import re
import threading
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import numpy as np
import pytest

from wholeframe.errors import Cancelled, ModelUnavailable
from wholeframe.inference.downloads import fetch
from wholeframe.inference.graphs import Graph, Part, graph_path, prepare
from wholeframe.inference.trunks import DEFAULT_TRUNK
from wholeframe.nets.trunk_config import Span
from wholeframe.progress import Progress

TEXT, VISION = bytes(range(256)) * 4000, bytes(range(255, -1, -1)) * 6000
WEIGHTS = TEXT + VISION
SPANS = (
    Span("model.safetensors", 0, len(TEXT), hashlib.sha256(TEXT).hexdigest(), is_for_text=True),
    Span("model.safetensors", len(TEXT), len(WEIGHTS), hashlib.sha256(VISION).hexdigest()),
)
SMALL = replace(DEFAULT_TRUNK, spans=SPANS)
DAMAGE = [lambda data: data[: len(data) // 2], lambda data: data[:5000] + bytes(64) + data[5064:], lambda data: b""]


@pytest.fixture(autouse=True)
def own_models(tmp_path, monkeypatch):
    monkeypatch.setenv("WHOLEFRAME_MODELS", str(tmp_path))


@pytest.fixture
def hub(monkeypatch):
    """A server on this computer. `asked` holds where each answer started."""
    state = SimpleNamespace(data=WEIGHTS, knows_ranges=True, breaks_after=None, asked=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            start, last = map(int, re.findall(r"\d+", self.headers["Range"])) if state.knows_ranges else (0, 10**9)
            state.asked.append(start)
            self.send_response(206 if state.knows_ranges else 200)
            self.send_header("Content-Length", len(body := state.data[start : last + 1]))
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(body[: state.breaks_after])

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield state
        server.shutdown()


def fetched(progress=None, with_text=True):
    return fetch(SMALL, progress or Progress(), with_text) / "model.safetensors"


@pytest.mark.parametrize(("knows_ranges", "asked"), [(True, [len(TEXT), 0]), (False, [0])])
def test_what_scoring_needs_comes_first_and_the_rest_joins_it(hub, knows_ranges, asked):
    hub.knows_ranges = knows_ranges
    assert fetched(with_text=False).read_bytes().endswith(VISION) and hub.asked == asked[:1]
    assert fetched().read_bytes() == WEIGHTS and hub.asked == asked


def test_a_cancelled_download_stops_and_goes_on_from_where_it_was(hub):
    progress = Progress(lambda step: step.done and progress.cancel())
    with pytest.raises(Cancelled):
        fetched(progress, with_text=False)
    assert fetched(with_text=False).read_bytes().endswith(VISION)
    assert len(TEXT) + 10**6 <= hub.asked[1] < len(WEIGHTS) - 1


def test_a_connection_that_breaks_is_taken_up_again(hub):
    hub.breaks_after = 600_000
    assert fetched().read_bytes() == WEIGHTS and hub.asked == sorted(set(hub.asked))


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_download_is_fetched_again(hub, damage):
    notices, file = [], fetched()
    assert fetched() == file and len(hub.asked) == 2
    file.write_bytes(damage(WEIGHTS))
    fetched(Progress(on_notice=notices.append))
    assert file.read_bytes() == WEIGHTS and "damaged" in notices[0]


def test_one_that_arrives_damaged_is_named(hub):
    hub.data = WEIGHTS[::-1]
    with pytest.raises(ModelUnavailable, match="damaged"):
        fetched()
    hub.data = WEIGHTS
    assert fetched().read_bytes() == WEIGHTS


def test_a_damaged_graph_is_compiled_again():
    def scores():
        prepare(DEFAULT_TRUNK, [Part.WINDOWS], Progress())
        inputs = np.ones((128, 8, 12)), [1.5], [[0, 0, 1, 1], [0.1, 0.2, 0.7, 0.9]]
        return Graph(DEFAULT_TRUNK, Part.WINDOWS)(*(np.array(values, np.float32) for values in inputs))[0].tolist()

    before, graph = scores(), graph_path(DEFAULT_TRUNK, Part.WINDOWS)
    data = graph.read_bytes()
    graph.write_bytes(damaged := data[: len(data) // 2] + bytes(4096) + data[len(data) // 2 + 4096 :])
    assert scores() == before and graph.read_bytes() != damaged
