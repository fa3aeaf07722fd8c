"""Installing a headless Chromium into a folder, without root."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from deploy.processes import StartFailed, run_to_end

NAMES = ("chromium", "chromium-browser", "google-chrome")
_DEBIAN_PACKAGES = ("chromium-headless-shell", "fonts-dejavu-core")
# The hooks are the system's own housekeeping. With no record of what is installed, apt fetches every library.
_APT_CONFIG = """#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
Dir::State "{folder}";
Dir::State::status "{folder}/status";
Dir::Cache "{folder}";
Debug::NoLocking "true";
APT::Install-Recommends "false";
"""


def install(folder: Path) -> None:
    """Makes `folder/bin/chromium`. Debian's comes first, since Playwright's brings no system libraries."""
    reasons = []
    for source in (_from_debian, _from_playwright):
        try:
            launcher = _write_launcher(folder, *source(folder))
            run_to_end([str(launcher), "--version"])
        except StartFailed as error:
            reasons.append(str(error))
        else:
            return
    raise StartFailed("\n".join(reasons))


def _from_debian(folder: Path) -> tuple[Path, dict[str, str]]:
    """The program and the variables that it needs, from the mirror that this machine's apt uses."""
    if not shutil.which("apt-get"):
        raise StartFailed("Debian's Chromium needs apt-get, which is not on PATH")
    root = folder / "debian"
    with TemporaryDirectory(dir=folder) as scratch:
        for package in _download(Path(scratch)):
            # The C library has to match the system's own loader.
            if not package.name.startswith("libc6_"):
                run_to_end(["dpkg-deb", "--extract", str(package), str(root)])
    fonts = root / "fonts.conf"
    fonts.write_text(
        f"<fontconfig><dir>{escape(str(root))}/usr/share/fonts</dir>"
        f"<cachedir>{escape(str(root))}/font-cache</cachedir></fontconfig>"
    )
    patterns = ("lib/*-linux-*", "usr/lib/*-linux-*", "usr/lib/*-linux-*/pulseaudio", "usr/lib/chromium")
    libraries = os.pathsep.join(str(each) for pattern in patterns for each in root.glob(pattern))
    variables = {"LD_LIBRARY_PATH": libraries, "FONTCONFIG_FILE": str(fonts)}
    return root / "usr/lib/chromium/chromium-headless-shell", variables


def _download(scratch: Path) -> list[Path]:
    for name in ("lists", "archives"):
        (scratch / name / "partial").mkdir(parents=True)
    (scratch / "status").touch()
    (scratch / "apt.conf").write_text(_APT_CONFIG.format(folder=scratch))
    apt = ["apt-get", "-qq", "--config-file", str(scratch / "apt.conf")]
    # This fails if any of the machine's sources does, though the one that has Chromium may have answered.
    subprocess.run([*apt, "update"], capture_output=True, check=False)
    run_to_end([*apt, "install", "--download-only", *_DEBIAN_PACKAGES])
    return sorted(scratch.glob("archives/*.deb"))


def _from_playwright(folder: Path) -> tuple[Path, dict[str, str]]:
    browsers = folder / "playwright"
    command = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    run_to_end(command, {"PLAYWRIGHT_BROWSERS_PATH": str(browsers)})
    for path in browsers.rglob("*headless[-_]shell"):
        if path.is_file():
            return path, {}
    raise StartFailed(f"Playwright put no Chromium in {browsers}")


def _write_launcher(folder: Path, program: Path, variables: dict[str, str]) -> Path:
    launcher = folder / "bin" / "chromium"
    launcher.parent.mkdir(exist_ok=True)
    exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in variables.items())
    launcher.write_text(f'#!/bin/sh\n{exports}exec {shlex.quote(str(program))} "$@"\n')
    launcher.chmod(0o755)
    return launcher
