"""Fetch uv from PyPI with the standard library alone, for a Python without pip: fetch_uv.py TARGET"""

import hashlib
import io
import platform
import re
import sys
import zipfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

INDEX = "https://pypi.org/simple/uv/"
# SHA-256 of uv 0.13.15's wheels. Those for Linux need no particular C library.
WHEELS = {
    "Linux x86_64": "cbcd4a8fac06e9877de0351aca0dc0a5960cbf4fb56a4033cdc294ffa5e63a18",
    "Linux aarch64": "90cdd39dec3db716a6cfcc3b90747c380c47ec5b5996f3c68df472f58ec34e77",
    "Linux armv7l": "804740c0892c27476cc68577be22cc59f3d99ebf492321c3b4335fef656856d1",
    "Darwin x86_64": "c3ca48aa0e7c8a9af3af6317f4e9c7be139df337a0bb3c6259512cc650f18680",
    "Darwin arm64": "ad07db18d9b73584fdd080232756121175c8444f09a1c2198c5652f5ff28a796",
}


def download(url: str) -> bytes:
    with urlopen(url, timeout=120) as response:
        return bytes(response.read())


def fetch(index: str, digest: str, target: Path) -> None:
    link = re.search(f'href="([^"#]+)#sha256={digest}"', download(index).decode())
    if not link:
        raise ValueError(f"{index} does not list the expected wheel")
    wheel = download(urljoin(index, link[1]))
    if hashlib.sha256(wheel).hexdigest() != digest:
        raise ValueError("the download does not have the expected SHA-256")
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        program = archive.read(next(name for name in archive.namelist() if name.endswith("/scripts/uv")))
    target.parent.mkdir(parents=True, exist_ok=True)
    # make would take a half-written target for a finished one.
    draft = target.with_suffix(".part")
    draft.write_bytes(program)
    draft.chmod(0o755)
    draft.replace(target)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    machine = f"{platform.system()} {platform.machine()}"
    try:
        if machine not in WHEELS:
            raise ValueError(f"no wheel is listed for {machine}")
        fetch(INDEX, WHEELS[machine], Path(sys.argv[1]))
    except (OSError, ValueError) as error:
        sys.exit(f"Could not fetch uv: {error}. Install it from https://docs.astral.sh/uv/ and try again.")


if __name__ == "__main__":
    main()
