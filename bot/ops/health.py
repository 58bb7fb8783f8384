"""`chandelier health`: asks the running bot. It is the image's health check, so it loads little."""

from contextlib import closing
from http.client import HTTPConnection, HTTPException

from bot.settings import Settings, SetupError

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def ask(settings: Settings) -> str:
    if not settings.http_port:
        raise SetupError("HTTP_PORT is not set, so there is nothing to ask.")
    host = _EVERYWHERE.get(settings.http_host, settings.http_host)
    try:
        with closing(HTTPConnection(host, settings.http_port, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            response = connection.getresponse()
            answer = response.read(200).decode(errors="replace")
    except (OSError, HTTPException, UnicodeError) as error:
        raise SetupError(f"The bot does not answer on {host} port {settings.http_port}: {error}.") from error
    if response.status != 200:
        raise SetupError(f"Not healthy: {answer}")
    return answer
