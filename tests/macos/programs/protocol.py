"""The sockets of the stand-in Mac. A connection carries one request, as a line of JSON."""

import json
import os
import socket
from pathlib import Path

MAC = Path(os.environ["STAND_IN_MAC"])
SHIFT, CONTROL, OPTION, COMMAND = (1 << bit for bit in (17, 18, 19, 20))
DISPLAY = (1024, 768)
MENU_BAR_HEIGHT = 24


def listen(name):
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(str(MAC / f"{name}.new"))
    listener.listen(4096)
    (MAC / f"{name}.new").rename(MAC / f"{name}.socket")
    return listener


def receive(connection, decode=None):
    """Returns None if the other side was killed before it had written a whole line."""
    with connection.makefile("rb") as stream:
        line = stream.readline()
    return json.loads(line, object_hook=decode) if line.endswith(b"\n") else None


def send(connection, message):
    """The other side may have stopped waiting."""
    try:
        connection.sendall(json.dumps(message, default=lambda it: it.encoded()).encode() + b"\n")
    except OSError:
        pass


def ask_server(call, **request):
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(str(MAC / "server.socket"))
        send(connection, {"call": call, **request})
        return receive(connection)


def record_breach(rule):
    with open(MAC / "breaches", "a", encoding="utf-8") as breaches:
        breaches.write(rule + "\n")


def contains(rect, point):
    return all(0 <= point[axis] - rect[axis] < rect[axis + 2] for axis in (0, 1))
