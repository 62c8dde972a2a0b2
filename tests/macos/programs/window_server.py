"""The stand-in for the window server, the pasteboard server and launchd.

It installs the applications, and runs until it gets SIGTERM. It then ends every program that has
had a window on it.
"""

import ctypes
import os
import select
import shutil
import signal
import socket
import subprocess
from pathlib import Path

from protocol import DISPLAY, MAC, MENU_BAR_HEIGHT, contains, listen, receive, send

PR_SET_PDEATHSIG = 1
MOUSE_DOWNS = (1, 3, 25)
APPLICATIONS = {
    "TextEdit": ("com.apple.TextEdit", "text_edit.py"),
    "Calculator": ("com.apple.calculator", "calculator.py"),
    "NotificationCenter": ("com.apple.notificationcenterui", "notification_center.py"),
}


def install_applications():
    for name, (identifier, script) in APPLICATIONS.items():
        contents = MAC / "Applications" / f"{name}.app" / "Contents"
        (contents / "MacOS").mkdir(parents=True)
        (contents / "identifier").write_text(identifier)
        shutil.copy(Path(__file__).with_name(script), contents / "MacOS" / name)


def tell(pid, message):
    """A program that hangs must not hold up the server."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_STREAM | socket.SOCK_NONBLOCK) as connection:
        if connection.connect_ex(str(MAC / f"{pid}.socket")) == 0:
            send(connection, message)


class Server:
    def __init__(self):
        self.windows_by_pid = {}
        self.handles = {}
        self.started = {}
        self.front = None
        self.position = [side / 2 for side in DISPLAY]
        self.held_flags = 0
        self.items = []

    def forget_ended_programs(self):
        ended, _, _ = select.select(list(self.handles.values()), [], [], 0)
        for pid in [pid for pid, handle in self.handles.items() if handle in ended]:
            os.close(self.handles.pop(pid))
            self.windows_by_pid.pop(pid, None)
        if self.front not in self.handles:
            self.front = next((window["pid"] for window in self.stack()), None)

    def adopt(self, pid):
        if pid not in self.handles:
            self.handles[pid] = os.pidfd_open(pid)

    def stack(self, on_screen=True):
        windows = [window for own in self.windows_by_pid.values() for window in own]
        windows.sort(key=lambda window: (window["level"], window["raised_at"]), reverse=True)
        return [window for window in windows if window["on_screen"] or not on_screen]

    def show(self, pid, windows):
        self.adopt(pid)
        self.windows_by_pid[pid] = [{**window, "pid": pid} for window in windows]

    def activate(self, pid):
        self.adopt(pid)
        self.front = pid

    def program_for(self, point=None):
        if point is None or point[1] < MENU_BAR_HEIGHT:
            return self.front
        return next((each["pid"] for each in self.stack() if contains(each["rect"], point)), None)

    def window_list(self, on_screen):
        def described(window):
            info = {
                "kCGWindowNumber": window["number"], "kCGWindowOwnerPID": window["pid"],
                "kCGWindowLayer": window["level"], "kCGWindowAlpha": 1,
                "kCGWindowBounds": dict(zip(("X", "Y", "Width", "Height"), window["rect"])),
            }
            if window["on_screen"]:
                info["kCGWindowIsOnscreen"] = True
            if not (MAC / "no-screen-recording").exists():
                info["kCGWindowName"] = window["title"]
            return info

        # Only the list of the windows on screen is in their order.
        windows = self.stack(on_screen)
        return [described(window) for window in (windows if on_screen else reversed(windows))]

    def other_spaces(self, numbers):
        return [2 for each in self.stack(False) if each["number"] in numbers and each["is_away"]]

    def own_pid(self):
        return os.getpid()

    def display(self):
        return DISPLAY

    def pointer(self):
        return self.position

    def flags(self):
        return self.held_flags

    def post(self, event):
        self.held_flags = event["flags"]
        self.position = event.get("point", self.position)
        pid = self.program_for(event.get("point"))
        if event.get("type") in MOUSE_DOWNS and pid:
            self.front = pid
        tell(pid, {"call": "event", "event": event})

    def pasteboard(self, items=None):
        if items is not None:
            self.items = items
        return self.items

    def open(self, program, documents, arguments, environment, output, is_new):
        """An application that runs already gets the documents, and comes forward."""
        if is_new or self.started.get(program) not in self.handles:
            with open(output, "ab") as log:
                self.started[program] = subprocess.Popen(
                    [program, *documents, *arguments], env=environment, stdout=log, stderr=log,
                    start_new_session=True).pid
            self.adopt(self.started[program])
        else:
            tell(self.started[program], {"call": "reopen", "documents": documents})

    def stop(self):
        for handle in self.handles.values():
            signal.pidfd_send_signal(handle, signal.SIGKILL)

    def run(self):
        listener = listen("server")
        while True:
            with listener.accept()[0] as connection:
                if request := receive(connection):
                    self.forget_ended_programs()
                    try:
                        send(connection, getattr(self, request.pop("call"))(**request))
                    except ProcessLookupError:
                        # The program was killed just after it had sent its request.
                        pass


install_applications()
server = Server()
signal.signal(signal.SIGTERM, signal.default_int_handler)
# The server also ends if its test crashes.
ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)
try:
    server.run()
except KeyboardInterrupt:
    server.forget_ended_programs()
    server.stop()
