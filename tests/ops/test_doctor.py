import sqlite3
from contextlib import closing


async def test_all_well(discord, finish):
    await finish("migrate")
    status, said = await finish("doctor")
    assert status == 0 and "FIX" not in said
    assert all(f"ok  {subject}:" in said for subject in ("Settings", "Database", "Token", "Permissions"))
    assert discord.gateway.identifies == 0


async def test_missing_permissions_are_named_and_nothing_is_made(discord, finish, tmp_path):
    discord.permissions &= ~(1 << 10 | 1 << 51)
    status, said = await finish("doctor")
    assert status == 1 and "lacks View Channels, Pin Messages." in said and "oauth2/authorize" in said
    assert not list(tmp_path.iterdir())


async def test_no_server_yet(discord, finish):
    discord.guilds.clear()
    assert "in no server yet. Invite it: https://" in (await finish("doctor"))[1]


async def test_each_fault_is_reported_with_its_mend(finish):
    status, said = await finish("doctor", DISCORD_TOKEN="not.the.one", DATABASE_URL="sqlite:///nowhere/x.db")
    assert status == 1 and "Traceback" not in said
    assert "FIX Database: Cannot write in" in said and "FIX Token: Discord refused" in said


def test_a_damaged_and_a_newer_database(ok, cli, tmp_path):
    ok("migrate")
    with closing(sqlite3.connect("chandelier.db", isolation_level=None)) as file:
        file.execute("UPDATE alembic_version SET version_num = '9000'")
    assert "FIX Database: The database is from a newer" in cli("doctor").out
    (path := tmp_path / "chandelier.db").write_bytes(path.read_bytes()[:20_000])
    assert "chandelier restore" in cli("doctor").out
