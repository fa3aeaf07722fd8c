"""Two ways to install Prometheus and promtool into a folder. conda-forge's package has no promtool."""

import hashlib
import io
import platform
import sys
import tarfile
from pathlib import Path

import httpx

from deploy import debian
from deploy.processes import StartFailed

_PROGRAMS = ("prometheus", "promtool")
_VERSION = "3.5.0"
_RELEASE = f"https://github.com/prometheus/prometheus/releases/download/v{_VERSION}"
_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}


def from_debian(folder: Path) -> None:
    """From Debian's or Ubuntu's packages."""
    root = folder / "debian"
    debian.unpack(["prometheus"], root)
    for name in _PROGRAMS:
        if not (root / "usr/bin" / name).exists():
            raise StartFailed(f"this system's package of Prometheus has no {name}")
        (folder / "bin" / name).symlink_to(root / "usr/bin" / name)


def from_release(folder: Path, release: str = _RELEASE) -> None:
    """From the archive that Prometheus's makers publish for this system."""
    name = release_name()
    archive = _get(f"{release}/{name}.tar.gz")
    if hashlib.sha256(archive).hexdigest().encode() not in _get(f"{release}/sha256sums.txt").split():
        raise StartFailed(f"{name}.tar.gz does not have the published checksum")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for program in _PROGRAMS:
            if file := files.extractfile(f"{name}/{program}"):
                (folder / "bin" / program).write_bytes(file.read())
                (folder / "bin" / program).chmod(0o755)


def release_name() -> str:
    """Such as `prometheus-3.5.0.linux-amd64`."""
    machine = platform.machine()
    return f"prometheus-{_VERSION}.{sys.platform}-{_ARCHITECTURES.get(machine, machine)}"


def _get(url: str) -> bytes:
    try:
        return httpx.get(url, follow_redirects=True, timeout=300).raise_for_status().content
    except httpx.HTTPError as error:
        raise StartFailed(f"cannot download {url}: {error}") from error
