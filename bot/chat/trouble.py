"""Discord's ways of saying no."""

import aiohttp
import discord

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)

MESSAGE_GONE, EDIT_QUOTA, THREAD_ARCHIVED = 10008, 30046, 50083
ALREADY_ACKNOWLEDGED = 40060
# Too late to acknowledge, never acknowledged, and past the token's fifteen minutes.
_EXPIRED = (10062, 10015, 50027)


def describe(error: BaseException) -> str:
    """For the log. A network error's own text can hold a URL, and an interaction's URL holds its token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def went_astray(error: BaseException) -> bool:
    """Whether a reply was lost on the way, as opposed to turned down."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500 or error.code in _EXPIRED


def can_post(permissions: discord.Permissions | None, *, in_thread: bool) -> bool:
    """Unknown permissions are worth one try."""
    if permissions is None:
        return True
    send = permissions.send_messages_in_threads if in_thread else permissions.send_messages
    return permissions.view_channel and send and permissions.embed_links
