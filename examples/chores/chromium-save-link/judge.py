from pathlib import Path

served = Path(__file__).parent / "site" / "rainfall.csv"
assert Path("rain 2024.csv").read_bytes() == served.read_bytes()
