from pathlib import Path

assert Path("rainfall.csv").read_text().splitlines()[4:] == ["April,39", "Sum,200", "Average,50"]
