from pathlib import Path

assert Path("sorted.txt").read_text() == "Green\nMustard\nPlum\n"
