from pathlib import Path

posted = Path("posted/homework").read_bytes()
sent = sorted(essay.name for essay in Path("essays").iterdir() if essay.read_bytes() in posted)
assert sent == ["rivers.txt", "volcanoes.txt"], sent
