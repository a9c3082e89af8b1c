"""A round or a view as SVG, which is how a notebook shows it."""

from collections.abc import Iterator, Sequence

from space_dominoes.rules.card import Card
from space_dominoes.rules.public import Public
from space_dominoes.rules.result import Result
from space_dominoes.rules.text import Hands, chain_sections, headline

_SECTION, _GAP, _MARGIN, _LABEL = 20, 4, 12, 60
_CHAIN_ROW = 30  # sections
_WIDTH = 2 * _MARGIN + _LABEL + _CHAIN_ROW * _SECTION
_TABLE, _FACE, _BACK, _INK, _END = "#101733", "#fdfaf0", "#3c4a8c", "#f2f4ff", "#4ade80"
_DOTS = {  # each digit's colour, and the centres of its dots
    "0": ("none", ()),
    "1": ("#d99a00", ((10, 10),)),
    "2": ("#1d5fd6", ((6, 14), (14, 6))),
    "3": ("#d62828", ((5, 15), (10, 10), (15, 5))),
}


def as_svg(public: Public, result: Result | None, hands: Hands, stock: Sequence[Card] | None = None) -> str:
    title = headline(public, result)
    rows = [("Chain", *_chain(chain_sections(public)))]
    rows += [(f"Seat {seat}", *_cards(hand, public.hand_sizes[seat])) for seat, hand in enumerate(hands)]
    rows.append(("Stock", *_cards(stock, public.stock_size)))
    parts, top = [_text(title, _MARGIN, _MARGIN)], _MARGIN + _SECTION + _MARGIN
    for label, drawing, height in rows:
        parts += [_text(label, _MARGIN, top), _moved(drawing, _MARGIN + _LABEL, top)]
        top += height + _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{top}" '
        f'viewBox="0 0 {_WIDTH} {top}" role="img" font-family="sans-serif" font-size="14">'
        f'<title>{title}</title><rect width="{_WIDTH}" height="{top}" rx="8" fill="{_TABLE}"/>'
        f"{''.join(parts)}</svg>"
    )


def _chain(sections: str) -> tuple[str, int]:
    """It runs on from row to row as text does. Returns the drawing and its height."""
    drawn = []
    for place, digit in enumerate(sections):
        row, column = divmod(place, _CHAIN_ROW)
        is_end = not 2 <= place < len(sections) - 2
        underline = f'<rect y="{_SECTION}" width="{_SECTION}" height="3" fill="{_END}"/>' if is_end else ""
        drawn.append(_moved(_section(digit) + underline, column * _SECTION, row * (_SECTION + 2 * _GAP)))
    return "".join(drawn), (row + 1) * (_SECTION + 2 * _GAP)


def _cards(cards: Sequence[Card] | None, count: int) -> tuple[str, int]:
    """Faces stand upright and are read from the top."""
    if cards is None or count == 0:
        back = f'<rect width="{_SECTION}" height="{_SECTION}" rx="3" fill="{_BACK}" stroke="{_TABLE}"/>'
        backs = "".join(_moved(back, place * 2 * _GAP, 0) for place in range(count))
        return backs + _text(str(count), count * 2 * _GAP + _SECTION if count else 0, 0), _SECTION
    faces = (_moved("".join(_face(card)), place * (_SECTION + _GAP), 0) for place, card in enumerate(cards))
    return "".join(faces), 3 * _SECTION


def _face(card: Card) -> Iterator[str]:
    yield f"<title>{card}</title>"
    for place, digit in enumerate(card):
        yield _moved(_section(digit), 0, place * _SECTION)


def _section(digit: str) -> str:
    colour, centres = _DOTS[digit]
    dots = "".join(f'<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>' for x, y in centres)
    return f'<rect width="{_SECTION}" height="{_SECTION}" fill="{_FACE}" stroke="#b8b4a6"/>{dots}'


def _text(text: str, left: int, top: int) -> str:
    return f'<text x="{left}" y="{top + 15}" fill="{_INK}">{text}</text>'


def _moved(drawing: str, left: int, top: int) -> str:
    return f'<g transform="translate({left} {top})">{drawing}</g>'
