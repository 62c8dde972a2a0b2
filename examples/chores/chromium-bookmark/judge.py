import json
from pathlib import Path

roots = json.loads(Path(".config/chromium/Default/Bookmarks").read_text())["roots"]
[bookmark] = [child for root in roots.values() for child in root["children"]]
assert bookmark["name"] == "Ferries" and bookmark["url"].endswith("/winter.html"), bookmark
