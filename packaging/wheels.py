"""A wheel for each platform, with the library, and the program among its scripts."""

import shutil
import subprocess
import sys
from pathlib import Path

from release import AUTHOR, ROOT, SUMMARY, Release

TAGS = {"linux-x64": "manylinux_2_28_x86_64", "linux-arm64": "manylinux_2_28_aarch64",
        "windows-x64": "win_amd64", "windows-arm64": "win_arm64",
        "macos-x64": "macosx_13_0_x86_64", "macos-arm64": "macosx_13_0_arm64"}


def metadata(release: Release) -> str:
    return f"""\
Metadata-Version: 2.1
Name: deskhand
Version: {release.version}
Summary: {SUMMARY}
Author: {AUTHOR}
License: MIT
Project-URL: Homepage, {release.homepage}
Classifier: Framework :: Pytest
Classifier: Typing :: Typed
Requires-Python: >=3.9
Description-Content-Type: text/markdown

{release.readme("python.md")}"""


def make(release: Release, stage: Path) -> None:
    (release.out / "python").mkdir(exist_ok=True)
    for platform in release.platforms:
        folder = stage / platform.name
        shutil.copytree(ROOT / "bindings/python/deskhand", folder / "deskhand",
                        ignore=shutil.ignore_patterns("__pycache__"))
        # pip puts the program itself on PATH, so no Python starts before each command.
        scripts = folder / f"deskhand-{release.version}.data/scripts"
        scripts.mkdir(parents=True)
        shutil.copy(platform.program, scripts)
        info = folder / f"deskhand-{release.version}.dist-info"
        info.mkdir()
        for licence in release.licences:
            shutil.copy(licence, info)
        (info / "METADATA").write_text(metadata(release))
        (info / "entry_points.txt").write_text("[pytest11]\ndeskhand = deskhand.pytest_plugin\n")
        (info / "WHEEL").write_text(
            "Wheel-Version: 1.0\nGenerator: deskhand\nRoot-Is-Purelib: false\n"
            f"Tag: py3-none-{TAGS[platform.name]}\n")
        subprocess.run([sys.executable, "-m", "wheel", "pack", folder, "--dest-dir",
                        release.out / "python"], check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["twine", "check", "--strict", *(release.out / "python").iterdir()], check=True)
