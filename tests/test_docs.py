"""Runs the `$` lines of the manual's console blocks, and compares what they print."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), ROOT / "results/README.md"]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def tidy(text):
    return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")


@pytest.fixture
def checkout(tmp_path):
    """Looks like the repository's root, but what a command writes stays out of the real one."""
    (tmp_path / "workflow").symlink_to(ROOT / "workflow")
    (tmp_path / "tests").symlink_to(ROOT / "tests")
    return tmp_path


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_commands_print_what_the_page_shows(page, checkout):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for block in blocks(page, "console"):
        for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, shown = step.partition("\n")
            printed = subprocess.run(
                ["bash", "-c", command],
                cwd=checkout,
                env={**os.environ, "PATH": path},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            assert shown.strip() or printed.returncode == 0, printed.stdout
            pattern = ".*".join(re.escape(part.strip("\n")) for part in tidy(shown).split("..."))
            assert re.match(pattern, tidy(printed.stdout), re.DOTALL), (command, printed.stdout)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples_run(page, checkout, monkeypatch):
    monkeypatch.chdir(checkout)
    examples = doctest.DocTestParser().get_doctest("".join(blocks(page, "pycon")), {}, "", "", 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
