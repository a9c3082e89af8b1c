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
# These need a network, a database, a cluster, a trained agent or hours, and have tests of their own.
TESTED_ELSEWHERE = re.compile(
    r"^(serve|connect|backup|restore|train|strategy|puzzles)|--scheduler|agent\.py|tips false"
)
FIRST_BOT = PAGES[ROOT / "docs" / "programmers" / "first-bot.md"]
FIRST_STEPS = re.findall(r"(?m)^space-dominoes (.+)", FIRST_BOT)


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


def test_the_search_bot_is_the_one_shown():
    assert (ROOT / "examples" / "search_bot.py").read_text().split('"""\n\n')[1] in FIRST_BOT


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_is_understood(line):
    command, *arguments = shlex.split(line)
    assert typer.main.get_command(app).commands[command].make_context(command, arguments).args == []


@pytest.fixture
def follow(tmp_path, monkeypatch):
    """Runs a command of the manual in a reader's folder, and returns what it prints."""
    for folder in ("examples", "benchmarks"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "mybot.py").write_text(re.search(r"(?s)```python\n(class MyBot.*?)```", FIRST_BOT)[1])
    monkeypatch.chdir(tmp_path)

    def run(line, deals=10):
        words = [next(tmp_path.glob(word)) if "*" in word else word for word in shlex.split(line)]
        # The last of an option counts, so a long contest can be cut short.
        is_long = words[0] in ("arena", "league") and "--save" not in words
        done = space_dominoes(*words, *([f"--deals={deals}"] if is_long else []))
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


@pytest.mark.full
@pytest.mark.parametrize(
    "line", [line for line in COMMANDS if not (TESTED_ELSEWHERE.search(line) or line in FIRST_STEPS)]
)
def test_a_command_runs(line, follow):
    assert follow(line, deals=2)


@pytest.mark.full
def test_a_newcomer_gets_from_a_first_bot_to_its_losses_and_a_league(follow):
    *before, league = map(follow, FIRST_STEPS)
    assert all(before)
    assert re.search(r"(?m)^ 1 +examples/search_bot", league)
