"""The catalogues say the same things in every language, and have words for every error."""

import ast
import json
from collections import Counter

import pytest

from space_dominoes.words import FOLDER, LANGUAGES, PLACEHOLDER, catalogue, say

SECTIONS = sorted({path.name for path in FOLDER.glob("*/*.json")})


def section(language, name):
    return json.loads((FOLDER / language / name).read_text(encoding="utf-8"))


def params(words):
    """Each key's params. A singular may spell its count out."""
    return {key: set(PLACEHOLDER.findall(text)) - {"count"} for key, text in words.items() if text.strip()}


@pytest.mark.parametrize("name", SECTIONS)
def test_no_translation_is_missing(name):
    assert params(section("es", name)) == params(section("en", name))


@pytest.mark.parametrize("language", LANGUAGES)
def test_keys_are_unique_and_plurals_are_whole(language):
    keys = Counter(key for name in SECTIONS for key in section(language, name))
    assert [key for key, count in keys.items() if count > 1] == []
    assert [
        key for key in keys if key.endswith(".one") and key.removesuffix("one") + "other" not in keys
    ] == []


def raised_codes():
    """Each `SomeError("code", param=...)` in the source."""
    for path in FOLDER.parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match call:
                case ast.Call(ast.Name(name), [ast.Constant(str(code)), *_]) if name.endswith("Error"):
                    if code.isidentifier() and all(keyword.arg for keyword in call.keywords):
                        yield code, {keyword.arg: 2 for keyword in call.keywords}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_error_has_words_for_the_params_that_it_is_given(language):
    codes = list(raised_codes())
    assert len(codes) > 50
    for code, given in codes:
        assert say(f"error.{code}", language, **given)


def test_a_param_is_never_read_as_a_placeholder():
    assert "terminal.seat" in catalogue("en")
    assert say("terminal.seat", seat="{seat} \\1") == "Seat {seat} \\1"
