from pathlib import Path

letter = Path("letter.txt").read_text()
assert letter.count("Harbour Lane") == 2, letter
assert "ask for Miller" in letter and "the old mill" in letter, letter
