"""Unpacking Debian's packages into a folder, without root, from the mirror that the machine's apt uses."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from deploy.processes import StartFailed, run_to_end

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


def unpack(packages: Sequence[str], root: Path) -> None:
    """Puts the files of the packages, and of all that they depend on, under `root`."""
    if not shutil.which("apt-get"):
        raise StartFailed("Debian's packages need apt-get, which is not on PATH")
    with TemporaryDirectory(dir=root.parent) as scratch:
        for package in _download(packages, Path(scratch)):
            # The C library has to match the system's own loader.
            if not package.name.startswith("libc6_"):
                run_to_end(["dpkg-deb", "--extract", str(package), str(root)])


def _download(packages: Sequence[str], scratch: Path) -> list[Path]:
    for name in ("lists", "archives"):
        (scratch / name / "partial").mkdir(parents=True)
    (scratch / "status").touch()
    (scratch / "apt.conf").write_text(_APT_CONFIG.format(folder=scratch))
    apt = ["apt-get", "-qq", "--config-file", str(scratch / "apt.conf")]
    # This fails if any of the machine's sources does, though the one that has the packages may have answered.
    subprocess.run([*apt, "update"], capture_output=True, check=False)
    run_to_end([*apt, "install", "--download-only", *packages])
    return sorted(scratch.glob("archives/*.deb"))
