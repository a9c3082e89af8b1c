"""The manual's examples run, its commands work, and its links lead somewhere."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer

from space_dominoes.cli.main import app
from tests.support.command import space_dominoes

ROOT = Path(__file__).parents[2]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}
COMMANDS = sorted(
    {line for text in PAGES.values() for line in re.findall(r"(?m)^(?:\$ )?space-dominoes ([^>\n]+)", text)}
)
# These need a network, a cluster, a trained agent or hours, and have tests of their own.
TESTED_ELSEWHERE = re.compile(r"^(serve|connect|train|strategy|puzzles)|--scheduler|agent\.py|tips false")


def name(value):
    return getattr(value, "name", None)


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if ">>>" in text], ids=name)
def test_examples(page):
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)


def anchors(page):
    titles = re.findall(r"(?m)^#+ (.*)", PAGES[page])
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", PAGES[page]):
        file, _, anchor = link.partition("#")
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readmes_are_twins():
    def skeleton(text):
        pages = sorted(re.findall(r"\]\((docs/[\w/]+\.md)", text))
        return re.findall(r"(?s)```.*?```", text), pages, text.count("\n## "), text.count("\n| ")

    assert skeleton(PAGES[ROOT / "README.es.md"]) == skeleton(PAGES[ROOT / "README.md"])


def test_the_sample_record_is_the_one_shown():
    assert (ROOT / "examples" / "round.sdr").read_text() in PAGES[
        ROOT / "docs" / "programmers" / "records.md"
    ]


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_is_understood(line):
    command, *arguments = shlex.split(line)
    assert typer.main.get_command(app).commands[command].make_context(command, arguments).args == []


@pytest.mark.full
@pytest.mark.parametrize("line", [line for line in COMMANDS if not TESTED_ELSEWHERE.search(line)])
def test_a_command_runs(line, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    own_bot = re.search(
        r"(?s)```python\n(class MyBot.*?)```", PAGES[ROOT / "docs" / "programmers" / "bots.md"]
    )
    (tmp_path / "mybot.py").write_text(own_bot[1])
    monkeypatch.chdir(tmp_path)
    # The last of an option counts, so a long contest can be cut short.
    done = space_dominoes(*shlex.split(line), *(["--deals=10"] if line.startswith("arena") else []))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout
