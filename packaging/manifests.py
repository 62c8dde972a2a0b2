"""The manifests for the MCP registry, winget and Homebrew. They point to the release's files."""

import subprocess
from pathlib import Path

from release import AUTHOR, SUMMARY, Release, write_json

WINGET_ID = "deskhand.deskhand"
WINGET_SCHEMA = "1.10.0"


def write_registry_entry(release: Release, folder: Path) -> None:
    write_json(folder / "server.json", {
        "$schema": "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
        "name": release.mcp_name,
        "description": SUMMARY,
        "version": release.version,
        "repository": {"url": release.homepage, "source": "github"},
        "packages": [{"registryType": "npm", "identifier": "deskhand", "version": release.version,
                      "transport": {"type": "stdio"},
                      "packageArguments": [{"type": "positional", "value": "mcp"}]}]})


def write_winget_manifests(release: Release, folder: Path) -> None:
    installers = ""
    for platform in release.platforms:
        if platform.system != "windows":
            continue
        url, digest = release.download(f"deskhand-{release.version}-{platform.name}*.zip")
        installers += f"""\
- Architecture: {platform.processor}
  InstallerUrl: {url}
  InstallerSha256: {digest.upper()}
  NestedInstallerFiles:
  - RelativeFilePath: {Path(url).stem}\\deskhand.exe
"""
    if not installers:
        return
    folder.mkdir(exist_ok=True)
    for suffix, kind, body in (
        ("", "version", "DefaultLocale: en-US\n"),
        (".locale.en-US", "defaultLocale",
         f"PackageLocale: en-US\nPublisher: {AUTHOR}\nPackageName: deskhand\n"
         f"PackageUrl: {release.homepage}\nLicense: MIT\nShortDescription: {SUMMARY}\n"),
        (".installer", "installer",
         f"InstallerType: zip\nNestedInstallerType: portable\nInstallers:\n{installers}"),
    ):
        (folder / f"{WINGET_ID}{suffix}.yaml").write_text(
            "# yaml-language-server: $schema="
            f"https://aka.ms/winget-manifest.{kind}.{WINGET_SCHEMA}.schema.json\n"
            f"PackageIdentifier: {WINGET_ID}\nPackageVersion: {release.version}\n{body}"
            f"ManifestType: {kind}\nManifestVersion: {WINGET_SCHEMA}\n")


def write_homebrew_formula(release: Release, path: Path) -> None:
    downloads = ""
    for system in ("macos", "linux"):
        blocks = ""
        for platform in release.platforms:
            if platform.system != system:
                continue
            url, digest = release.download(f"deskhand-{release.version}-{platform.name}*.tar.gz")
            blocks += (f"    on_{'arm' if platform.processor == 'arm64' else 'intel'} do\n"
                       f'      url "{url}"\n      sha256 "{digest}"\n    end\n')
        downloads += f"  on_{system} do\n{blocks}  end\n\n" if blocks else ""
    if not downloads:
        return
    path.write_text(f"""\
class Deskhand < Formula
  desc "{SUMMARY}"
  homepage "{release.homepage}"
  version "{release.version}"
  license "MIT"

{downloads}  def install
    bin.install OS.mac? ? "deskhand" : "bin/deskhand"
    generate_completions_from_executable(bin/"deskhand", "docs")
  end

  test do
    assert_match version.to_s, shell_output("#{{bin}}/deskhand version")
  end
end
""")
    subprocess.run(["ruby", "-wc", path], check=True, stdout=subprocess.DEVNULL)


def make(release: Release, _stage: Path) -> None:
    folder = release.out / "manifests"
    write_registry_entry(release, folder)
    write_winget_manifests(release, folder / "winget")
    write_homebrew_formula(release, folder / "deskhand.rb")
