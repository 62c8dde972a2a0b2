"""Serves a chore's pages on loopback, and stores what the browser sends."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


@contextmanager
def serving(pages: Path, inbox: Path) -> Iterator[str]:
    """Yields the site's address. The body of a POST to /NAME becomes the file NAME in `inbox`."""

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self) -> None:
            inbox.mkdir(exist_ok=True)
            body = self.rfile.read(int(self.headers["Content-Length"]))
            (inbox / Path(self.path).name).write_bytes(body)
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<!doctype html><title>Received</title><h1>Thank you</h1>")

        def log_message(self, format: str, *arguments: object) -> None:
            """The requests are of no interest."""

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(pages))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
