"""The programs that the tests and `make cluster` need: from PATH, or else installed into `.tools`.

Nothing here needs root. `python -m deploy.programs` installs whatever is missing, and lists them all.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from deploy import chromium, debian, prometheus
from deploy.processes import StartFailed, run_to_end

TOOLS = Path(__file__).parents[1] / ".tools"
_OLDEST_NODE = 20
_OLDEST_JAVA = 17
_FOR_THE_TESTS = (
    *("java", "prometheus", "promtool", "chromium", "git", "postgres", "weed"),
    *("tinyproxy", "docker-compose"),
)


def _from_conda_forge(packages: list[str], prefix: Path) -> None:
    import rattler

    async def install(scratch: Path) -> None:
        machine, gateway = rattler.VirtualPackage.detect(), rattler.Gateway(cache_dir=scratch)
        records = await rattler.solve(["conda-forge"], packages, gateway, virtual_packages=machine)
        await rattler.install(records, prefix, cache_dir=scratch, show_progress=False)

    with TemporaryDirectory(dir=prefix.parent) as scratch:
        try:
            asyncio.run(install(Path(scratch)))
        except Exception as error:  # Rattler's errors share no base class.
            raise StartFailed(f"cannot fetch {' and '.join(packages)} from conda-forge: {error}") from error


def _tinyproxy_from_debian(folder: Path) -> None:
    debian.unpack(["tinyproxy-bin"], folder / "debian")
    (folder / "bin/tinyproxy").symlink_to("../debian/usr/bin/tinyproxy")


# The sources of each, in the order in which they are tried. Each fills the `bin` of the folder that it gets.
_SOURCES: dict[str, list[Callable[[Path], None]]] = {
    "java": [partial(_from_conda_forge, ["openjdk 21.*", "maven 3.9.*"])],
    "git": [partial(_from_conda_forge, ["git"])],
    "postgres": [partial(_from_conda_forge, ["postgresql 18.*"])],
    "weed": [partial(_from_conda_forge, ["seaweedfs 4.18.*"])],
    "prometheus": [prometheus.from_debian, prometheus.from_release],
    "chromium": [chromium.from_debian, chromium.from_playwright],
    "tinyproxy": [_tinyproxy_from_debian],
    "docker-compose": [partial(_from_conda_forge, ["docker-compose >=2.24"])],
    "llama-server": [partial(_from_conda_forge, ["llama.cpp * cpu*"])],
    "node": [partial(_from_conda_forge, ["nodejs >=22"])],
}
_SAYS_ITS_VERSION = {"weed": "version", "tinyproxy": "-v", "docker-compose": "version"}
_INSTALLED_WITH = {
    "java": "java",
    "mvn": "java",
    "git": "git",
    "postgres": "postgres",
    "weed": "weed",
    "prometheus": "prometheus",
    "promtool": "prometheus",
    "chromium": "chromium",
    "tinyproxy": "tinyproxy",
    "docker-compose": "docker-compose",
    "llama-server": "llama-server",
    "node": "node",
    "npm": "node",
}


@cache
def program(name: str) -> str:
    """The path of a program, which is installed first if it is missing."""
    return _on_this_machine(name) or str(_installed(_INSTALLED_WITH[name]) / "bin" / name)


def _on_this_machine(name: str) -> str | None:
    if name == "chromium":
        return os.getenv("CHROMIUM") or next(filter(None, map(shutil.which, chromium.NAMES)), None)
    if name in ("node", "npm") and not _has_a_recent_node():
        return None
    found = shutil.which(name)
    return None if found and name == "java" and _java_version(found) < _OLDEST_JAVA else found


def _has_a_recent_node() -> bool:
    check = f"process.exit(+(parseInt(process.versions.node) < {_OLDEST_NODE}))"
    node = shutil.which("npm") and shutil.which("node")
    return bool(node and subprocess.run([node, "-e", check], check=False).returncode == 0)


def _java_version(java: str) -> int:
    """0 for a `java` that names none, such as the one with which macOS offers to install Java."""
    said = subprocess.run([java, "-version"], capture_output=True, text=True, check=False).stderr
    version = re.search(r'version "(\d+)', said)
    return int(version[1]) if version else 0


def _installed(name: str) -> Path:
    folder = TOOLS / name
    # A conda package cannot be moved once it is installed, so a file tells a whole folder from a broken one.
    whole = folder / ".installed"
    TOOLS.mkdir(exist_ok=True)
    with FileLock(TOOLS / f"{name}.lock"):
        if not whole.exists():
            print(f"Installing {name} into {folder}…", file=sys.stderr)
            _install(name, folder)
            whole.touch()
    return folder


def _install(name: str, folder: Path) -> None:
    reasons = []
    for source in _SOURCES[name]:
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "bin").mkdir(parents=True)
        try:
            source(folder)
            run_to_end([str(folder / "bin" / name), _SAYS_ITS_VERSION.get(name, "--version")])
        except StartFailed as error:
            reasons.append(str(error))
        else:
            return
    raise StartFailed("\n".join([f"cannot install {name}. Try again, or put it on PATH.", *reasons]))


def main() -> None:
    """Fetches everything now, so that no test spends its time limit on a download."""
    from deploy import oidc_provider, servers

    try:
        for name in _FOR_THE_TESTS:
            print(f"{name}: {program(name)}")
        for name in ("kafka", "neo4j"):
            print(f"{name}: {servers.jars(name)}")
        print(f"oidc-provider: {oidc_provider.package()}, on {program('node')}")
    except StartFailed as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
