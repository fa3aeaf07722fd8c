"""The manual is true: its examples run, its links lead somewhere, and its settings are the real ones."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from deploy.programs import program
from livingkb.cli import app
from livingkb_runtime.settings.model import Settings
from tests.support.agents import GIVE_UP_SECONDS

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = {page: page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *sorted(DOCS.rglob("*.md")))}
SETTINGS = {name.upper() for name in Settings.model_fields}
BLOCK = re.compile(r"^(?:<!-- file: (\S+) -->\n)?```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def links_of(page):
    """The file and the anchor of each link that stays inside the project."""
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", BLOCK.sub("", PAGES[page]))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


def printed_by(command, folder):
    folders = (Path(sys.executable).parent, os.environ["PATH"], Path(program("git")).parent)
    path = {"PATH": os.pathsep.join(map(str, folders))}
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | path,
        capture_output=True,
        text=True,
        timeout=GIVE_UP_SECONDS,
        check=False,
    )
    assert done.returncode == 0, f"{command[-1]}\n{done.stdout}{done.stderr}"
    return done.stdout


@pytest.mark.parametrize(
    "page",
    [page for page, text in PAGES.items() if re.search("```(console|python)", text)],
    ids=lambda page: page.relative_to(ROOT).with_suffix("").as_posix(),
)
def test_a_pages_examples_print_what_it_shows(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for name, language, text in BLOCK.findall(PAGES[page]):
        if name:
            (tmp_path / name).write_text(text, encoding="utf-8")
        elif language == "python":
            printed_by([sys.executable, "-c", text], tmp_path)
        elif language == "console":
            for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, *shown = example.splitlines()
                printed = printed_by(["bash", "-ec", command], tmp_path)
                lines = iter(printed.splitlines())
                for line in shown:
                    pattern = ".*".join(map(re.escape, line.split("…")))
                    assert any(re.fullmatch(pattern, each) for each in lines), f"{line}\nis not in\n{printed}"


def test_the_commands_that_are_not_run_have_the_options_shown():
    scripts = [
        text for page in PAGES.values() for _, language, text in BLOCK.findall(page) if language == "sh"
    ]
    commands = re.findall(r"\blivingkb ([^\n)&>]+)", "\n".join(scripts))
    assert len(commands) > 20
    for line in commands:
        command, words = typer.main.get_command(app), line.partition("#")[0].split()
        while words and words[0] in getattr(command, "commands", {}):
            command = command.commands[words.pop(0)]
        assert command.name not in (None, ""), line
        options = {
            name for parameter in command.params for name in (*parameter.opts, *parameter.secondary_opts)
        }
        assert set(re.findall(r"--[a-z-]+", " ".join(words))) <= options, line


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in PAGES:
        for target, anchor in links_of(page):
            headings = re.findall(r"^#+ (.*)", BLOCK.sub("", PAGES.get(target, "")), re.MULTILINE)
            anchors = {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.relative_to(ROOT)}: {os.path.relpath(target, ROOT)}#{anchor}")
    assert broken == []


def test_the_index_lists_every_page():
    listed = {target for target, _ in links_of(DOCS / "README.md")}
    assert set(PAGES) - listed == {ROOT / "README.md", DOCS / "README.md"}


def test_the_settings_page_lists_every_setting():
    listed = re.findall(r"`(?:LIVINGKB_)?([A-Z][A-Z0-9_]+)", PAGES[DOCS / "reference/settings.md"])
    assert SETTINGS - set(listed) == set()


def test_the_manual_and_the_compose_file_name_only_settings_that_exist():
    manual = "\n".join(PAGES.values())
    named = re.findall(r"LIVINGKB_([A-Z0-9_]+)", manual + (ROOT / "docker-compose.yml").read_text())
    named += re.findall(r"`(MAX_[A-Z_]+)`", manual)
    assert set(named) - SETTINGS == {"DIR", "URL"}  # Those two are the command's.
