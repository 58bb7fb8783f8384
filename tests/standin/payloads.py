"""The least JSON that discord.py accepts for each thing."""

import itertools
import time

TOKEN = "stand-in.token"
APPLICATION, USER, CHANNEL = 4242, 7, 100
# View Channel, Send Messages, Embed Links, Attach Files, Send Messages in Threads, Pin Messages.
BOT_PERMISSIONS = sum(1 << bit for bit in (10, 11, 14, 15, 38, 51))
MEMBER_PERMISSIONS = 1 << 10 | 1 << 11
PRIVATE = 64
OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10}
LONG_AGO = "2020-01-01T00:00:00+00:00"

_serial = itertools.count()


def guild_on(shard):
    """A server on this shard, given more shards than that."""
    return (720720 + shard) << 22  # 720720 is divisible by every count up to 16


GUILD = guild_on(0)


def snowflake():
    # discord.py reads an interaction's age from its id.
    return (int(time.time() * 1000) - 1420070400000) << 22 | next(_serial) % (1 << 22)


def user(user_id):
    name = "bot" if user_id == APPLICATION else f"user{user_id}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": name == "bot"}


def member(user_id, permissions=MEMBER_PERMISSIONS):
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": LONG_AGO,
        "flags": 0,
        "permissions": str(permissions),
    }


def application():
    return {
        "id": str(APPLICATION),
        "name": "bot",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(USER),
        "verify_key": "",
        "flags": 0,
    }


def channel(channel_id, guild_id):
    return {
        "id": str(channel_id),
        "guild_id": str(guild_id),
        "type": 0,
        "name": f"channel-{channel_id}",
        "position": 0,
        "permission_overwrites": [],
    }


def guild(guild_id, channels, permissions):
    return {
        "id": str(guild_id),
        "name": f"server-{guild_id}",
        "unavailable": False,
        "owner_id": str(USER),
        "member_count": 1,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": str(permissions)}],
        "members": [member(APPLICATION)],
        "channels": [channel(one, guild_id) for one in channels],
    }


def message(channel_id):
    return {
        "id": str(snowflake()),
        "channel_id": str(channel_id),
        "author": user(APPLICATION),
        "type": 0,
        "content": "",
        "embeds": [],
        "components": [],
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "flags": 0,
        "timestamp": LONG_AGO,
        "edited_timestamp": None,
    }


def command(path, options, focused=None):
    """`as_` stands for the option `as`, and likewise for any other name that ends in an underscore."""
    name, *rest = path.removeprefix("/").split()
    inner = [
        {"name": key.removesuffix("_"), "type": OPTION_TYPES[type(value)], "value": value}
        | ({"focused": True} if key == focused else {})
        for key, value in options.items()
    ]
    for depth, word in enumerate(reversed(rest), 1):
        inner = [{"name": word, "type": depth, "options": inner}]
    return {"id": "1", "type": 1, "name": name, "options": inner}


def interaction(kind, data, guild_id, channel_id, user_id, app_permissions):
    interaction_id = snowflake()
    return {
        "id": str(interaction_id),
        "token": f"secret-{interaction_id}",
        "type": kind,
        "version": 1,
        "application_id": str(APPLICATION),
        "data": data,
        "guild_id": str(guild_id),
        "channel_id": str(channel_id),
        "channel": channel(channel_id, guild_id),
        "member": member(user_id),
        "app_permissions": str(app_permissions),
        "attachment_size_limit": 10 * 2**20,
        "context": 0,
    }
