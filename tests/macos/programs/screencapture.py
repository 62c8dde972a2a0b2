#!/usr/bin/python3
"""The stand-in for screencapture, on a display with two pixels for each point."""

import argparse
import struct
import zlib

from protocol import MAC, ask_server

SCALE = 2
WALLPAPER = "204060"

parser = argparse.ArgumentParser()
parser.add_argument("-x", action="store_true", required=True)
parser.add_argument("-o", action="store_true")
parser.add_argument("-t", choices=["png"])
parser.add_argument("-R", type=lambda text: [int(number) for number in text.split(",")])
parser.add_argument("-l", type=int)
parser.add_argument("file")
options = parser.parse_args()

windows = [each for each in ask_server("stack") if options.l in (None, each["number"])]
if not options.R and not windows:
    parser.exit(1, "could not create image from window\n")
left, top, width, height = (round(side * SCALE) for side in options.R or windows[0]["rect"])
rows = [bytearray.fromhex(WALLPAPER) * width for _ in range(height)]
# Without the permission, the picture shows only the wallpaper.
for window in [] if (MAC / "no-screen-recording").exists() else reversed(windows):
    for rect, colour in window["paint"]:
        x, y, wide, high = (round(side * SCALE) for side in rect)
        begin, end = max(0, x - left), min(width, x + wide - left)
        for pixels in rows[max(0, y - top):max(0, y + high - top)] if begin < end else []:
            pixels[3 * begin:3 * end] = bytes.fromhex(colour) * (end - begin)


def chunk(kind, content):
    return struct.pack(">I", len(content)) + kind + content + struct.pack(
        ">I", zlib.crc32(kind + content))


with open(options.file, "wb") as file:
    file.write(b"\x89PNG\r\n\x1a\n")
    file.write(chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)))
    file.write(chunk(b"IDAT", zlib.compress(b"".join(b"\0" + pixels for pixels in rows), 1)))
    file.write(chunk(b"IEND", b""))
