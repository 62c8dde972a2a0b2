"""Runs `deskhand serve`, and exchanges lines of JSON with it."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
import threading
import warnings
import weakref
from concurrent import futures
from typing import IO, Any, Dict, Mapping, Union, cast

from ._error import CancelledError, DeskhandError, DeskhandWarning
from .errors import ERROR_CLASSES, FailedError

StrPath = Union[str, "os.PathLike[str]"]
Json = Dict[str, Any]

_SECONDS_BETWEEN_CHECKS = 0.05
_SECONDS_TO_END = 30


class Cancellation:
    """Stops the calls that it is given to. Call `cancel` from another thread."""

    def __init__(self) -> None:
        self.is_cancelled = False

    def cancel(self) -> None:
        self.is_cancelled = True


class Result(Json):
    """The JSON of a result. `str` gives the text that the command line prints."""

    text = ""

    def __str__(self) -> str:
        return self.text.rstrip("\n")


def _error_from(result: Json, text: str, is_cancelled: bool = False) -> DeskhandError:
    """A batch fails with the code of its first failed step. `doctor` fails with no code."""
    steps = result.get("results", [result])
    failure: Json = next((step for step in steps if "code" in step), {})
    code = failure.get("code", "failed")
    kind = ERROR_CLASSES.get(code, DeskhandError)
    if is_cancelled and code == "failed":
        kind = CancelledError
    return kind(text.strip().removeprefix("error: "), code, failure.get("hint", ""),
                len(steps) == 1 and failure.get("retry_safe", False), result)


def _path_text(value: object) -> str:
    """A relative Path starts in the caller's present folder, which may not be the server's."""
    if not isinstance(value, os.PathLike):
        raise TypeError(f"deskhand cannot take a {type(value).__name__}")
    return os.path.abspath(os.path.expanduser(os.fsdecode(value)))


def _detach_after_fork() -> None:
    """A server ends with its input, so a forked child must not keep that input open."""
    for connection in _connections:
        connection.detach()


_connections: weakref.WeakSet[Connection] = weakref.WeakSet()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_detach_after_fork)


class Connection:
    def __init__(self, command: list[str], environment: Mapping[str, str],
                 cwd: StrPath | None) -> None:
        # In a group of its own, the server survives Ctrl+C, and this side cancels the call.
        try:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, cwd=cwd,
                start_new_session=sys.platform != "win32",
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0))
        except OSError as error:
            raise FailedError(f"deskhand did not start: {error}", retry_safe=True) from error
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._writing = threading.Lock()
        self._line_count = 0
        # The server numbers the lines that it receives, and its greeting counts as line 0.
        greeting: futures.Future[Json] = futures.Future()
        self._open_calls = {0: greeting}
        self._is_closed = False
        self._reader = threading.Thread(target=self._read_replies, daemon=True)
        self._reader.start()
        _connections.add(self)
        try:
            self.greeting = greeting.result()
            if "code" in self.greeting:
                raise _error_from(self.greeting, "{error}\nhint: {hint}".format(**self.greeting))
        except BaseException:
            self.close()
            raise

    def _read_replies(self) -> None:
        # A line that is not JSON comes from another program, or from a server that was killed.
        with self._replies, contextlib.suppress(ValueError):
            for line in self._replies:
                reply = json.loads(line)
                self._open_calls.pop(reply.get("line", 0)).set_result(reply)
        with self._writing:
            self._is_closed = True
        for call in self._open_calls.values():
            call.set_exception(FailedError("the deskhand program ended before it replied"))

    def _send(self, request: Json, reply: futures.Future[Json] | None) -> int:
        line = json.dumps(request, default=_path_text).encode() + b"\n"
        with self._writing:
            if self._is_closed and reply is not None:
                raise FailedError("the desktop is closed, or the deskhand program has ended",
                                  retry_safe=True)
            self._line_count += 1
            if reply is not None:
                self._open_calls[self._line_count] = reply
            # If the server has ended, the reader fails the call.
            with contextlib.suppress(OSError, ValueError):
                self._requests.write(line)
                self._requests.flush()
            return self._line_count

    def call(self, command: str, parameters: Json, cancellation: Cancellation | None) -> Result:
        cancellation = cancellation or Cancellation()
        if cancellation.is_cancelled:
            raise CancelledError("the call was cancelled before it started", retry_safe=True)
        future: futures.Future[Json] = futures.Future()
        line = self._send({"command": command, "parameters": parameters}, future)
        try:
            while not future.done() and not cancellation.is_cancelled:
                futures.wait([future], _SECONDS_BETWEEN_CHECKS)
        finally:
            # This also stops the command after KeyboardInterrupt.
            if not future.done():
                self._send({"cancel": line}, None)
        reply = future.result()
        if not reply["ok"]:
            raise _error_from(reply["result"], reply["text"], cancellation.is_cancelled)
        result = Result(reply["result"])
        result.text = reply["text"]
        return result

    def detach(self) -> None:
        if not self._requests.closed:
            with open(os.devnull, "wb") as nothing:
                os.dup2(nothing.fileno(), self._requests.fileno(), inheritable=False)
        self._writing = threading.Lock()
        self._is_closed = True

    def close(self) -> None:
        with self._writing, contextlib.suppress(OSError):
            self._is_closed = True
            self._requests.close()
        try:
            self._process.wait(_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._reader.join(_SECONDS_TO_END)


class Caller:
    """The base of the generated classes. `bound` has the parameters that every call gets."""

    def __init__(self, connection: Connection, bound: Json) -> None:
        self._connection = connection
        self._bound = bound

    def _call(self, command: str, parameters: Json, cancellation: Cancellation | None) -> Json:
        given = {name: value for name, value in {**self._bound, **parameters}.items()
                 if value is not None and value != ()}
        result = self._connection.call(command, given, cancellation)
        if result.get("committed") is False or result.get("complete") is False:
            warnings.warn(str(result), DeskhandWarning, stacklevel=3)
        return result
