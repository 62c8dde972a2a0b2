#!/usr/bin/python3
"""The stand-in for /usr/bin/open. The application that it starts is not its child."""

import argparse
import os
from pathlib import Path

from protocol import ask_server

parser = argparse.ArgumentParser()
parser.add_argument("-a", type=Path, required=True)
parser.add_argument("-n", action="store_true")
parser.add_argument("--stdout", default=os.devnull)
parser.add_argument("--stderr")
parser.add_argument("--args", nargs=argparse.REMAINDER, default=[])
parser.add_argument("documents", nargs="*")
options = parser.parse_args()
ask_server(
    "open", program=str(options.a / "Contents" / "MacOS" / options.a.stem),
    documents=options.documents, arguments=options.args, environment=dict(os.environ),
    output=options.stdout, is_new=options.n)
