"""What a socket sends instead of a whole view."""

from collections.abc import Mapping
from typing import Any

_GROWING = {"history", "took", "drawn"}


def change(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """The fields to `set`, and the items to `add` to lists, that turn one view into the next."""
    if not before:
        return {"set": after}
    differing, added = {}, {}
    for name, value in after.items():
        if value != (was := before[name]):
            if name in _GROWING and value[: len(was)] == was:
                added[name] = value[len(was) :]
            else:
                differing[name] = value
    return ({"set": differing} if differing else {}) | ({"add": added} if added else {})
