"""What a socket sends instead of a whole view."""

from collections.abc import Mapping
from typing import Any

_GROWING = ("history", "took", "drawn")
_ABSENT = object()


def change(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """The fields to `set`, and the items to `add` to lists, that turn one view into the next."""
    was = before.get
    differing = {name: value for name, value in after.items() if value != was(name, _ABSENT)}
    added = {}
    for name in _GROWING:
        if name in differing and (old := was(name)) and after[name][: len(old)] == old:
            added[name] = differing.pop(name)[len(old) :]
    return ({"set": differing} if differing else {}) | ({"add": added} if added else {})
