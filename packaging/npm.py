"""The npm packages: the library with a launcher, and one optional package for each program."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from release import ROOT, SUMMARY, Platform, Release, write_json


def pack(release: Release, folder: Path, manifest: dict[str, Any]) -> None:
    for licence in release.licences:
        shutil.copy(licence, folder)
    repository = {"type": "git", "url": f"git+{release.homepage}.git"}
    write_json(folder / "package.json", {**manifest, "version": release.version, "license": "MIT",
                                         "homepage": release.homepage, "repository": repository})
    (release.out / "npm").mkdir(exist_ok=True)
    subprocess.run(["npm", "pack", "--silent", "--pack-destination", release.out / "npm"],
                   cwd=folder, check=True, stdout=subprocess.DEVNULL)


def package_name(platform: Platform) -> str:
    return f"@deskhand/{platform.node_system}-{platform.processor}"


def make(release: Release, stage: Path) -> None:
    for platform in release.platforms:
        folder = stage / platform.name
        folder.mkdir()
        shutil.copy(platform.program, folder)
        pack(release, folder, {
            "name": package_name(platform),
            "description": f"{SUMMARY}: the program for {platform.name}",
            "os": [platform.node_system],
            "cpu": [platform.processor],
            **({"libc": ["glibc"]} if platform.system == "linux" else {}),
            "preferUnplugged": True})

    source, folder = ROOT / "bindings/node", stage / "deskhand"
    shutil.copytree(source / "dist", folder / "dist")
    (folder / "README.md").write_text(release.readme("node.md"))
    manifest = json.loads((source / "package.json").read_text())
    del manifest["devDependencies"]
    manifest["files"] += [licence.name for licence in release.licences]
    optional = {package_name(platform): release.version for platform in release.platforms}
    pack(release, folder, {**manifest, "mcpName": release.mcp_name,
                           "optionalDependencies": optional})
