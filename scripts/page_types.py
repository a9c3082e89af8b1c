"""Write the page's types for a view from Python's. A test fails until this has been run."""

import json
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from space_dominoes.clubs.view import BriefClubView, ClubView
from space_dominoes.tables.view import TableView
from space_dominoes.tournaments.view import DealView, TournamentView

TYPES = Path(__file__).parents[1] / "src/space_dominoes/page/generated/view.js"
_HEAD = "// Written by scripts/page_types.py from Python's views. Types only: no browser loads this file.\n"
_PAGE_NAMES = {"TableView": "View", "SeatView": "Seat", "ClockView": "Clock"}
_PLAIN: dict[type, str] = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.AnyType: "unknown",
}


def _name(field: inspect.Field) -> str:
    return field.name if field.required or field.default is not msgspec.NODEFAULT else f"[{field.name}]"


def page_types() -> str:
    typedefs: dict[str, str] = {}

    def written(kind: Any) -> str:
        match kind:
            case inspect.TypedDictType() | inspect.StructType():
                name = _PAGE_NAMES.get(kind.cls.__name__, kind.cls.__name__)
                fields = "".join(
                    f" * @property {{{written(field.type)}}} {_name(field)}\n" for field in kind.fields
                )
                typedefs[name] = f"/**\n * @typedef {{object}} {name}\n{fields} */\n"
                return str(name)
            case inspect.UnionType():
                return " | ".join(map(written, kind.types))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.TupleType():
                return f"[{', '.join(map(written, kind.item_types))}]"
            case inspect.ListType() | inspect.VarTupleType():
                item = written(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.DictType():
                return f"Record<string, {written(kind.value_type)}>"
        return _PLAIN[type(kind)]

    for view in (TableView, TournamentView, DealView, BriefClubView, ClubView):
        written(inspect.type_info(view))
    return "\n".join([_HEAD, *typedefs.values(), "export {};\n"])


if __name__ == "__main__":
    TYPES.write_text(page_types(), encoding="utf-8")
