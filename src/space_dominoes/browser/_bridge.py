"""What `page/hosts/browser/worker.js` offers to Python. Only text crosses between them."""

from typing import Protocol


class Port(Protocol):
    """One end of a channel to the page, another worker or the other tabs."""

    async def receive(self) -> str:
        """The next message, or the empty string once the other end has hung up."""

    def send(self, text: str) -> None: ...


class Bridge(Protocol):
    @property
    def tabs(self) -> Port:
        """Reaches the same worker in every other tab."""

    async def store(self, call: str) -> str:
        """Run `[NAME, ...arguments]` of `page/device/log.js`, and answer `{"result"}` or `{"error"}`."""

    async def fetch(self, bundle: str) -> None:
        """Return once a bundle's files can be imported. It waits for a network if it has to."""

    async def give_up(self) -> None:
        """Have the page end every worker, and say that this browser cannot run the game. It never returns."""

    def study(self) -> Port:
        """A new channel to the second worker, which is started if need be."""
