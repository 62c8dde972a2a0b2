from pathlib import Path

posted = Path("posted/fault").read_bytes()
assert b'name="subject"\r\n\r\nBroken street lamp\r\n' in posted
assert b'filename="report.txt"' in posted and Path("report.txt").read_bytes() in posted
