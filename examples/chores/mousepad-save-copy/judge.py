from pathlib import Path

original = Path("agenda.txt").read_text()
assert "other business" not in original
assert Path("agenda, final.txt").read_text().strip() == original + "3. Any other business"
