import os
from pathlib import Path

assert sorted(os.listdir("scans")) == ["boiler warranty.txt", "scan0001.txt"]
assert "boiler" in Path("scans/boiler warranty.txt").read_text()
