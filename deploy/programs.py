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

from deploy import chromium
from deploy.processes import StartFailed

TOOLS = Path(__file__).parents[1] / ".tools"
_OLDEST_JAVA = 17


def _from_conda_forge(packages: list[str], prefix: Path) -> None:
    import rattler

    async def install(scratch: Path) -> None:
        machine = rattler.VirtualPackage.detect()
        gateway = rattler.Gateway(cache_dir=scratch)
        records = await rattler.solve(["conda-forge"], packages, gateway, virtual_packages=machine)
        await rattler.install(records, prefix, cache_dir=scratch, show_progress=False)

    with TemporaryDirectory(dir=prefix.parent) as scratch:
        try:
            asyncio.run(install(Path(scratch)))
        except Exception as error:  # Rattler's errors share no base class.
            raise StartFailed(f"conda-forge did not give {' and '.join(packages)}: {error}") from error


# Each fills the folder that it is given, with its programs in `bin`.
_INSTALLERS: dict[str, Callable[[Path], None]] = {
    "java": partial(_from_conda_forge, ["openjdk 21.*", "maven 3.9.*"]),
    "prometheus": partial(_from_conda_forge, ["prometheus >=2.34"]),
    "chromium": chromium.install,
}
_INSTALLED_WITH = {
    "java": "java",
    "mvn": "java",
    "prometheus": "prometheus",
    "promtool": "prometheus",
    "chromium": "chromium",
}


@cache
def program(name: str) -> str:
    """The path of a program, which is installed first if it is missing."""
    return _on_this_machine(name) or str(_installed(_INSTALLED_WITH[name]) / "bin" / name)


def _on_this_machine(name: str) -> str | None:
    if name == "chromium":
        return os.getenv("CHROMIUM") or next(filter(None, map(shutil.which, chromium.NAMES)), None)
    found = shutil.which(name)
    return None if found and name == "java" and _java_version(found) < _OLDEST_JAVA else found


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
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            try:
                _INSTALLERS[name](folder)
            except StartFailed as error:
                raise StartFailed(f"cannot install {name}. Try again, or put it on PATH.\n{error}") from error
            whole.touch()
    return folder


def main() -> None:
    """Fetches everything now, so that no test spends its time limit on a download."""
    from deploy import servers

    try:
        for name in ("java", "prometheus", "promtool", "chromium"):
            print(f"{name}: {program(name)}")
        for name in ("kafka", "neo4j"):
            print(f"{name}: {servers.jars(name)}")
    except StartFailed as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
