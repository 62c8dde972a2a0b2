from pathlib import Path

work = Path("plan.xcf").read_bytes()
assert work.startswith(b"gimp xcf")
# Each layer's name ends with a NUL.
assert b"Pencil notes\0" in work and b"plan.png\0" in work
