"""Who is asking, and where."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

NOBODY = 0


async def _nobody(_: int) -> str | None:
    return None


@dataclass(slots=True)
class Caller:
    guild: int
    channel: int
    user: int
    name: str
    now: int
    parent: int | None = None
    """The channel that this thread is in."""
    manages_channels: bool = False
    has_gm_role: bool = False
    name_of: Callable[[int], Awaitable[str | None]] = _nobody
    """Another member's display name; None for a bot or a stranger."""

    @property
    def is_server_gm(self) -> bool:
        return self.manages_channels or self.has_gm_role
