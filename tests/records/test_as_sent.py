"""A record that went through mail, chat or a word processor opens whole, or not at all."""

import re
import textwrap
from email.message import EmailMessage
from pathlib import Path

import pytest

from space_dominoes import Record, RecordError
from space_dominoes.records import text_of

FOLDER = Path(__file__).parents[1] / "fixtures" / "records-as-sent"
CLEAN = (FOLDER / "clean.sdr").read_text(encoding="utf-8")
MATCH = (FOLDER.parent / "match-format-1.sdr").read_text(encoding="utf-8")


def one_line(text):
    return " ".join(text.split())


def wrapped(text):
    lines = (textwrap.fill(line, 44, break_long_words=False) for line in text.splitlines())
    return "\n".join(lines)


def saved_mail(text, *, attached):
    mail = EmailMessage()
    mail["Subject"] = "our game"
    mail.set_content("Here it is!" if attached else text, cte="quoted-printable")
    mail.add_alternative(f"<pre>{text}</pre>", subtype="html")
    if attached:
        mail.add_attachment(text.encode("utf-16"), "application", "octet-stream", filename="game.sdr")
    return mail.as_bytes()


WAYS = {
    "one line": one_line,
    "one line after prose": lambda text: one_line(f"# look; we won [again] {text}"),
    "wrapped": wrapped,
    "reflowed": lambda text: textwrap.fill(text, 72),
    "a reply": lambda text: (
        "On Friday, Ana <ana@example.org> wrote:\n" + textwrap.indent(wrapped(text), "> > ")
    ),
    "a signature": lambda text: f"Hi!\n\n{text}\n-- \nAna [she/her]\n555 0100",
    "from a phone": lambda text: f"{text}\nEnviado desde mi iPhone",
    "a code block": lambda text: f"```text\n{text}```",
    "in quotation marks": lambda text: f"“{text}”",
    "copied from a chat": lambda text: re.sub(r"(?m)^(?=\[(Round|Space))", "[9:15, 25/12/2026] Ana: ", text),
    "exported from a chat": lambda text: re.sub(r"(?m)^(?=\[(Round|Space))", "25/12/26, 9:15 - Ana: ", text),
    "invisible marks": lambda text: re.sub(r"([\[\-=\]:])", "\u200e\\1\u200b\xad\u200d", text),
    "long dashes": lambda text: text.replace("-", "—"),
    "Spanish quotes": lambda text: re.sub('"([^"]*)"', r"«\1»", text),
    "manual line breaks": lambda text: text.replace("\n", "\v"),
    "paragraph marks": lambda text: text.replace("\n", "\u2029"),
    "a saved mail": lambda text: saved_mail(text, attached=False),
    "a saved mail's attachment": lambda text: saved_mail(text, attached=True),
}


@pytest.mark.parametrize("name", ["one-line", "en-dash", "zero-width", "mail-heading"])
def test_a_sample_opens_as_the_clean_one(name):
    record = Record.read(FOLDER / f"{name}.sdr")
    assert (record, len(record.rounds)) == (Record.parse(CLEAN), 1)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("text", [CLEAN, str(Record.parse(CLEAN)), MATCH], ids=["released", "today", "match"])
def test_it_opens_whole(text, way):
    assert Record.parse(WAYS[way](text)) == Record.parse(text)


def test_we_write_no_comment():
    assert "#" not in str(Record.parse(CLEAN))


def test_comments_keep_their_meaning():
    noted = CLEAN.replace(
        "0: L-112\n", '0: L-112 ; not 0: R-222, as in [Round "2"]\n# [Round "2"] [Dealer "0"]\n'
    )
    assert Record.parse(f'# begins with [SpaceDominoes "1"]\n{noted}') == Record.parse(CLEAN)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (one_line(CLEAN.replace("The match is", "Our match is")), "record_run_together"),
        (one_line(CLEAN.replace("0: L-112", "; nice\n0: L-112")), "record_run_together"),
        (
            one_line(re.sub(r"(?m)^\d: |\[Result.*", "", CLEAN).replace("L-112", "# hm")),
            "record_run_together",
        ),
        (
            "\n".join(map(one_line, CLEAN.replace("[Round", "# the best\n[Round").split("\n\n"))),
            "record_run_together",
        ),
        (CLEAN.replace("[Round", "-- \nAna\n[Round"), "record_after_signature"),
        (CLEAN.replace("[Round", "and then\n[Round"), "record_stray_text"),
        (CLEAN + "what a game", "not_a_move"),
        (CLEAN + CLEAN, "record_tag_misplaced"),
        (CLEAN[20:] + CLEAN, "record_tag_misplaced"),
        (b"\x89PNG\r\n\x1a\n\x81\x8d\x00", "not_a_record"),
    ],
    ids=range(10),
)
def test_it_never_opens_as_less_than_it_holds(text, code):
    with pytest.raises(RecordError) as raised:
        Record.parse(text)
    assert raised.value.code == code


@pytest.mark.parametrize(
    "name", ["Íñigo", "Zoë ß", "李小龍", "Дима", "👨‍👩‍👧", "می‌خواهم", "Ana–Bo [2]", "Ã©", "0҂", "Ana™", "0Љ"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_name_survives(name, encoding):
    data = CLEAN.replace("Ana", name).encode(encoding)
    assert text_of(data).startswith("[")
    assert Record.parse(data).names[0] == name
