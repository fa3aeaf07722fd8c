"""Two ways to install a headless Chromium into a folder, as its `bin/chromium`."""

import os
import shlex
import sys
from pathlib import Path
from xml.sax.saxutils import escape

from deploy import debian
from deploy.processes import StartFailed, run_to_end

NAMES = ("chromium", "chromium-browser", "google-chrome")


def from_debian(folder: Path) -> None:
    """From Debian's packages, with every library and a font."""
    root = folder / "debian"
    debian.unpack(["chromium-headless-shell", "fonts-dejavu-core"], root)
    fonts = root / "fonts.conf"
    fonts.write_text(
        f"<fontconfig><dir>{escape(str(root))}/usr/share/fonts</dir>"
        f"<cachedir>{escape(str(root))}/font-cache</cachedir></fontconfig>"
    )
    patterns = ("lib/*-linux-*", "usr/lib/*-linux-*", "usr/lib/*-linux-*/pulseaudio", "usr/lib/chromium")
    libraries = os.pathsep.join(str(each) for pattern in patterns for each in root.glob(pattern))
    variables = {"LD_LIBRARY_PATH": libraries, "FONTCONFIG_FILE": str(fonts)}
    _write_launcher(folder, root / "usr/lib/chromium/chromium-headless-shell", variables)


def from_playwright(folder: Path) -> None:
    """From Playwright's own download, which needs the system to have Chromium's libraries."""
    browsers = folder / "playwright"
    command = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    run_to_end(command, {"PLAYWRIGHT_BROWSERS_PATH": str(browsers)})
    program = next(filter(Path.is_file, browsers.rglob("*headless[-_]shell")), None)
    if program is None:
        raise StartFailed(f"Playwright put no Chromium in {browsers}")
    _write_launcher(folder, program, {})


def _write_launcher(folder: Path, program: Path, variables: dict[str, str]) -> None:
    launcher = folder / "bin" / "chromium"
    exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in variables.items())
    launcher.write_text(f'#!/bin/sh\n{exports}exec {shlex.quote(str(program))} "$@"\n')
    launcher.chmod(0o755)
