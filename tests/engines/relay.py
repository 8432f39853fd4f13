"""A loopback relay to the test server, which can pose as Elasticsearch, guard it, or fail."""

import ssl
import threading
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

ELASTIC_TYPE = "application/vnd.elasticsearch+"


@dataclass
class Request:
    method: str
    path: str
    headers: dict
    body: bytes


class HangUpError(Exception):
    """Raised by an interceptor to drop the connection without an answer."""


class Relay(ThreadingHTTPServer):
    """Serves the index at `target` under `self.url`, while used as a context manager.

    Set `intercept` to a function of (request, forward) that returns (status, body).
    """

    def __init__(self, target, *, elasticsearch=False, certificate=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.target = urlsplit(target)
        self.elasticsearch = elasticsearch
        self.requests = []
        self.intercept = None
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        scheme = "https" if certificate else "http"
        self.url = f"{scheme}://127.0.0.1:{self.server_port}{self.target.path}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def forward(self, request):
        # OpenSearch refuses Elasticsearch's own media types, which mean the plain ones.
        media_type = request.headers.get("content-type", "application/json")
        media_type = media_type.replace(ELASTIC_TYPE, "application/").partition(";")[0]
        with closing(HTTPConnection(self.target.netloc)) as connection:
            headers = {"Content-Type": media_type}
            connection.request(request.method, request.path, request.body or None, headers)
            response = connection.getresponse()
            return response.status, response.read()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        relay = self.server
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        request = Request(self.command, self.path, headers, body)
        relay.requests.append(request)
        try:
            intercept = relay.intercept
            status, body = (
                intercept(request, relay.forward) if intercept else relay.forward(request)
            )
            self.send_response(status)
            self.send_header("Content-Length", len(body))
            if relay.elasticsearch:
                self.send_header("X-Elastic-Product", "Elasticsearch")
            if relay.elasticsearch and ELASTIC_TYPE in headers.get("accept", ""):
                self.send_header("Content-Type", f"{ELASTIC_TYPE}json;compatible-with=8")
            else:
                self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(body)
        except (HangUpError, ConnectionError):
            self.close_connection = True

    do_GET = do_PUT = do_POST = do_DELETE = relay

    def log_message(self, *_):
        pass
