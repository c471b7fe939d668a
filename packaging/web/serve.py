"""Serves a folder on this machine alone: serve.py FOLDER [PORT]."""

import functools
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class IsolatingHandler(SimpleHTTPRequestHandler):
    """Sends the headers under which a browser allows threads."""

    def end_headers(self) -> None:
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()


if __name__ == "__main__":
    port = int(sys.argv[2]) if len(sys.argv) > 2 else 8421
    server = ThreadingHTTPServer(("127.0.0.1", port), functools.partial(IsolatingHandler, directory=sys.argv[1]))
    print(f"Scree is at http://127.0.0.1:{server.server_port}/", flush=True)
    server.serve_forever()
