"""Members' ratings, by the Plackett-Luce model of openskill, which takes two to five players."""

from collections.abc import Sequence
from typing import NamedTuple

_FIRST_RATING, _POINTS_A_UNIT = 1500, 40


class Skill(NamedTuple):
    """The model's mean and its doubt about it. These are openskill's own for a newcomer."""

    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        return round(_FIRST_RATING + _POINTS_A_UNIT * (self.mu - Skill().mu))


def after_game(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    from openskill.models import PlackettLuce  # a browser runs the service too, and has no clubs

    model = PlackettLuce()
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=[*map(float, ranks)])
    return [Skill(player.mu, player.sigma) for (player,) in rated]
