from codecs import BOM_UTF8
from pathlib import Path

original = Path("stock.csv").read_bytes()
assert b"\r" not in original
assert Path("outbox/stock.csv").read_bytes() == BOM_UTF8 + original.replace(b"\n", b"\r\n")
