import json
import subprocess

import pytest

from livingkb.tools.improve.agent import improve
from livingkb_contracts.errors import GuardrailViolation, InvalidInput, LimitExceeded
from livingkb_runtime.settings.model import Settings
from tests.support.commands import livingkb
from tests.support.llm import completion, llm_endpoint


def proposing(changes):
    return completion(
        {
            "plan": ["Change it."],
            "changes": [{"path": path, "content": text} for path, text in changes.items()],
        }
    )


@pytest.fixture
def llm():
    with llm_endpoint() as endpoint:
        yield endpoint


@pytest.fixture
def repo(tmp_path):
    """A folder below the top of a git repository."""
    subprocess.run(["git", "init", "-q", tmp_path / "top"], check=True)
    (folder := tmp_path / "top" / "code").mkdir()
    (folder / "mill.py").write_text("WHEELS = 1\n")
    return folder


def files_of(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_the_patch_applies_and_nothing_else_happens(repo, llm):
    before = {
        "dos.py": b"\xef\xbb\xbfA = 1\r\nB = 2\r\n",
        "no end é.py": b"A = 1\n\x0c\nB = 2",
        "same.py": b"A = 1\n",
    }
    for name, content in before.items():
        (repo / name).write_bytes(content)
    trap = f"open({str(repo / 'ran')!r}, 'w')\n"
    changes = {
        "dos.py": "A = 1\nB = 3\n",
        "no end é.py": "A = 1\n\x0c\nB = 3",
        "same.py": "A = 1\n",
        "./mill.py": trap,
    }
    llm.replies = [proposing(changes | {"new/__init__.py": "", "new/loom.py": "C = 1\n"})]
    settings = {f"LIVINGKB_{name.upper()}": value for name, value in llm.settings.items()}
    untouched, patch = files_of(repo), repo.parent / "change.patch"
    assert (
        "1. Change it."
        in livingkb("improve", "Raise B", "--repo", repo, "--output", patch, **settings).stderr
    )
    assert files_of(repo) == untouched
    for options in (["--check"], []):
        subprocess.run(["git", "apply", *options, patch], cwd=repo, check=True, capture_output=True)
    assert files_of(repo) == untouched | {
        "dos.py": b"\xef\xbb\xbfA = 1\r\nB = 3\r\n",
        "no end é.py": b"A = 1\n\x0c\nB = 3",
        "mill.py": trap.encode(),
        "new/__init__.py": b"\n",
        "new/loom.py": b"C = 1\n",
    }


def test_it_says_that_it_needs_an_llm(repo):
    assert (
        "needs an LLM: set LIVINGKB_LLM_URL"
        in livingkb("improve", "Raise B", "--repo", repo, expect=1).stderr
    )


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        *(
            (path, "not the path of a .py file")
            for path in ("../a.py", "/a.py", "a.sh", ".git/a.py", "a\nb.py", "a\\b.py")
        ),
        ("out/a.py", "through a link"),
        ("link.py", "through a link"),
        ("big.py", "without having seen it"),
        ("mill.py/a.py", "a file for a folder"),
    ],
)
async def test_a_path_that_is_not_a_python_file_of_the_repository_is_refused(
    repo, llm, tmp_path, path, cause
):
    (tmp_path / "secret.py").write_text("KEY = 'hidden'\n")
    (repo / "out").symlink_to(tmp_path)
    (repo / "link.py").symlink_to(tmp_path / "secret.py")
    (repo / "big.py").write_text("A = 1\n" * 100)
    llm.replies = [proposing({path: "A = 1\n"})]
    with pytest.raises(GuardrailViolation, match=cause):
        await improve("Change it", repo, Settings(max_improver_file_bytes=100, **llm.settings))
    assert "hidden" not in str(llm.requests) and "WHEELS" in str(llm.requests)


@pytest.mark.parametrize(
    ("reply", "error", "cause"),
    [
        (proposing({"mill.py": "def broken(:\n"}), GuardrailViolation, "not valid Python"),
        (proposing({"mill.py": "A = 1\n" * 40_000}), LimitExceeded, "LIVINGKB_MAX_IMPROVER_FILE_BYTES"),
        (completion({"plan": [], "changes": [], "run": "make"}), InvalidInput, "run"),
    ],
    ids=["syntax", "size", "unknown key"],
)
async def test_content_is_parsed_and_limited(repo, llm, reply, error, cause):
    llm.replies = [reply]
    with pytest.raises(error, match=cause):
        await improve("Change it", repo, Settings(**llm.settings))


async def test_a_large_file_is_sent_only_if_the_request_names_it(repo, llm):
    (repo / "pkg").mkdir()
    for name in ("a.py", "pkg/data.py"):
        (repo / name).write_text("A = 1\n" * 11_000)
    llm.replies = [proposing({})]
    assert (await improve("Edit data.py.", repo, Settings(**llm.settings))).patch == ""
    assert list(json.loads(llm.requests[0]["messages"][1]["content"])["files"]) == ["pkg/data.py"]
