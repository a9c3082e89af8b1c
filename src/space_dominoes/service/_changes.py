"""What a socket sends instead of a whole view."""

from collections.abc import Mapping, Sequence
from typing import Any

_GROWING = {"history", "took", "drawn"}


def change(before: Sequence[Mapping[str, Any]], after: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """The fields to `set`, and the items to `add` to lists, that turn the parts of one view into the next."""
    if not before:
        return {"set": {name: value for part in after for name, value in part.items()}}
    differing, added = {}, {}
    for old, new in zip(before, after, strict=True):
        if old is not new:
            for name, value in new.items():
                if value != (was := old[name]):
                    if name in _GROWING and value[: len(was)] == was:
                        added[name] = value[len(was) :]
                    else:
                        differing[name] = value
    return ({"set": differing} if differing else {}) | ({"add": added} if added else {})
