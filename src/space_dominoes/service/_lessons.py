"""The two rounds that teach the game. The learner's moves are fixed, and `tips` always answers alike."""

from typing import NamedTuple

from space_dominoes import Round, bots

OPPONENT = "tips"


class Script(NamedTuple):
    deck: str
    moves: str
    """The learner's, who has seat 0."""

    def rounds(self) -> list[Round]:
        """The round at its deal, and after every move."""
        rounds = [Round.from_deck(self.deck.split(), players=2, dealer=1)]
        own, opponent = iter(self.moves.split()), bots.load(OPPONENT, seed=0)
        while not (round := rounds[-1]).over:
            rounds.append(round.play(opponent.choose(round.view(1)) if round.turn else next(own)))
        return rounds


TUTORIAL = Script(
    "023 133 102 132 013 032 031 232 113 122 333 033 030 103 123 003 020 303 213 010 "
    "001 112 223 212 022 222 012 000 203 202 101 121 111 233 313 011 131 323 002 021",
    "R-320 R=201 R=013 R=130 L-311 draw R=010 stop R=100 R=003 R=030 R=303 R-333",
)

DRAWING = Script(
    "132 011 013 122 020 232 002 303 033 113 333 202 133 021 123 102 003 000 001 010 "
    "012 022 023 030 031 032 101 103 111 112 121 131 203 212 213 222 223 233 313 323",
    "draw draw R=231 R=310 R=102 R=020 R=200 R=003 R=033 R=333 R=331",
)
"""Seven cards that fall into three short runs, and a stock that begins with both missing links."""
