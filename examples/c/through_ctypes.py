"""Has a calculator work out 6 times 7, through libdeskhand."""

import ctypes
import json
import sys

library = ctypes.CDLL("libdeskhand.dll" if sys.platform == "win32" else "libdeskhand.so.0")
library.deskhand_open.restype = ctypes.c_void_p
session = ctypes.c_void_p(library.deskhand_open(None, None))


def call(command, **parameters):
    reply = ctypes.c_char_p()
    failed = library.deskhand_call(
        session, command.encode(), json.dumps(parameters).encode(), ctypes.byref(reply))
    answer = json.loads(reply.value)
    library.deskhand_free(reply)
    if failed:
        raise RuntimeError(answer)
    return answer


window = call("launch", program="galculator")["window"]["ref"]
for key in "6*7=":
    call("click", window=window, target=key, quiet=True)
print(call("read", window=window, target="edit:")["text"])
library.deskhand_close(session)
