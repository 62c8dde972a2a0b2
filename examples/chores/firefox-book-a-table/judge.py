from pathlib import Path
from urllib.parse import parse_qsl

booking = dict(parse_qsl(Path("posted/booking").read_text()))
assert booking == {"party": "Chess club", "guests": "6", "time": "19:30", "place": "terrace",
                   "chair": "on", "wishes": "No nuts, please.\r\nWe may be late."}, booking
