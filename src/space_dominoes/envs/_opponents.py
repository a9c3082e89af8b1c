"""Who makes the other seats' moves in a batch. The agent has seat 0."""

from typing import Protocol

from space_dominoes import Round, bots
from space_dominoes.engine.conversion import action_of, card_of
from space_dominoes.engine.state import DECK, PLAYERS, RULES, TURN, State
from space_dominoes.envs import _stepping, encoding
from space_dominoes.envs._stepping import AGENT, Batch, Words
from space_dominoes.rules.options import unpacked


class Opponents(Protocol):
    """Each call plays the rounds that `which` lists until they are over or the agent is on turn."""

    def open(self, batch: Batch, which: Words) -> None:
        """These rounds have just been dealt."""

    def answer(self, batch: Batch, which: Words, actions: Words) -> None:
        """In these rounds the agent has just taken its action."""


def opponents_of(level: str, seed: int) -> Opponents:
    return _Compiled(level == "tips") if level in ("random", "tips") else _Bots(bots.load(level, seed))


class _Compiled:
    def __init__(self, by_tips: bool) -> None:
        self._by_tips = by_tips

    def open(self, batch: Batch, which: Words) -> None:
        _stepping.reply_plainly(batch, which, self._by_tips)

    def answer(self, batch: Batch, which: Words, actions: Words) -> None:
        self.open(batch, which)


class _Bots:
    """A bot needs a `View`, so each round is played by the rules as well."""

    def __init__(self, bot: bots.Bot) -> None:
        self._bot = bot
        self._rounds: dict[int, Round] = {}

    def open(self, batch: Batch, which: Words) -> None:
        for index in which.tolist():
            self._reply(batch, index, _just_dealt(batch.states[index]))

    def answer(self, batch: Batch, which: Words, actions: Words) -> None:
        for index in which.tolist():
            round = self._rounds[index]
            self._reply(batch, index, round.play(encoding.to_move(actions[index], round)))

    def _reply(self, batch: Batch, index: int, round: Round) -> None:
        while not round.over and round.turn != AGENT:
            move = self._bot.choose(round.view(round.turn))
            _stepping.play_one(batch, index, action_of(move))
            round = round.play(move)
        self._rounds[index] = round


def _just_dealt(state: State) -> Round:
    deck = [*map(card_of, state[DECK:].tolist())]
    dealer = (state[TURN] - 1) % state[PLAYERS]
    return Round.from_deck(deck, state[PLAYERS], dealer, unpacked(int(state[RULES])))
