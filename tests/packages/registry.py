"""Serves a folder of npm packages as a registry on loopback, and prints the registry's URL."""

import json
import sys
import tarfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote

replies = {}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = replies.get(unquote(self.path)[1:])
        self.send_response(200 if body else 404)
        self.end_headers()
        self.wfile.write(body or b"{}")

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
url = f"http://127.0.0.1:{server.server_port}/"
for file in Path(sys.argv[1]).glob("*.tgz"):
    with tarfile.open(file) as archive:
        manifest = json.load(archive.extractfile("package/package.json"))
    assert "scripts" not in manifest
    name, version = manifest["name"], manifest["version"]
    replies[file.name] = file.read_bytes()
    replies[name] = json.dumps({
        "name": name, "dist-tags": {"latest": version},
        "versions": {version: {**manifest, "dist": {"tarball": url + file.name}}}}).encode()
print(url, flush=True)
server.serve_forever()
