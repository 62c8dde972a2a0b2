"""An MCP bundle for each platform. A bundle can choose a program by system, not by processor."""

import shutil
import subprocess
from pathlib import Path

from release import AUTHOR, ROOT, SUMMARY, Release, write_json


def make(release: Release, stage: Path) -> None:
    for platform in release.platforms:
        folder = stage / platform.name
        folder.mkdir()
        for file in [platform.program, *release.licences]:
            shutil.copy(file, folder)
        command = "${__dirname}/" + platform.program.name
        write_json(folder / "manifest.json", {
            "manifest_version": "0.3",
            "name": "deskhand",
            "version": release.version,
            "description": SUMMARY,
            "author": {"name": AUTHOR},
            "homepage": release.homepage,
            "license": "MIT",
            "server": {"type": "binary", "entry_point": platform.program.name,
                       "mcp_config": {"command": command, "args": ["mcp"]}},
            "tools_generated": True,
            "compatibility": {"platforms": [platform.node_system]}})
        # `pack` first checks the manifest against the schema.
        subprocess.run([ROOT / "packaging/node_modules/.bin/mcpb", "pack", folder,
                        release.out / f"deskhand-{release.version}-{platform.name}.mcpb"],
                       check=True, stdout=subprocess.DEVNULL)
