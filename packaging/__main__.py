"""Makes one kind of package from programs that are already built. scripts/package runs this."""

import argparse
import tempfile
from pathlib import Path

import bundles
import manifests
import npm
import wheels
from release import Platform, Release

MAKERS = {"npm": npm.make, "python": wheels.make, "mcpb": bundles.make, "manifests": manifests.make}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("kind", choices=MAKERS)
parser.add_argument("--version", required=True)
parser.add_argument("--repository", required=True, metavar="OWNER/NAME")
parser.add_argument("--programs", required=True, type=Path,
                    help="has a folder such as linux-x64 with the program of each platform")
parser.add_argument("--licences", required=True, type=Path)
parser.add_argument("--out", required=True, type=Path)
options = parser.parse_args()

platforms = []
for program in sorted(options.programs.glob("*/*")):
    system, processor = program.parent.name.split("-")
    platforms.append(Platform(system, processor, program))
release = Release(options.version, options.repository, platforms,
                  sorted(options.licences.iterdir()), options.out)
with tempfile.TemporaryDirectory() as stage:
    MAKERS[options.kind](release, Path(stage))
