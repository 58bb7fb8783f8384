"""Run Chandelier, or any discord.py script, against a stand-in: launch.py PORT (SCRIPT | -) [ARGUMENT ...]"""

import runpy
import sys
from pathlib import Path


def point_at(port):
    """Send everything that discord.py would send to Discord to this loopback port instead."""
    import discord
    import yarl

    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.asset.Asset.BASE = f"http://127.0.0.1:{port}/api/v10/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")


def main(port, script, *argv):
    point_at(int(port))
    if script == "-":
        from bot import cli

        sys.exit(cli.main(list(argv)))
    sys.argv = [script, *argv]
    sys.path.insert(0, str(Path(script).parent))
    runpy.run_path(script, run_name="__main__")


if __name__ == "__main__":
    main(*sys.argv[1:])
