import hashlib
import os
import runpy
import zipfile
from pathlib import Path

import pytest

fetch = runpy.run_path(str(Path(__file__).parents[2] / "scripts/fetch_uv.py"))["fetch"]


@pytest.fixture
def listed(tmp_path):
    """An index of one wheel, and that wheel's hash."""
    with zipfile.ZipFile(tmp_path / "uv.whl", "w") as wheel:
        wheel.writestr("uv-1.data/scripts/uvx", "another")
        wheel.writestr("uv-1.data/scripts/uv", "the program")
    digest = hashlib.sha256((tmp_path / "uv.whl").read_bytes()).hexdigest()
    (index := tmp_path / "index.html").write_text(f'<a href="uv.whl#sha256={digest}">uv</a>')
    return index.as_uri(), digest


def test_the_program_is_unpacked(listed, tmp_path):
    fetch(*listed, target := tmp_path / "bin/uv")
    assert target.read_text() == "the program" and os.access(target, os.X_OK)


def test_an_altered_wheel_is_refused(listed, tmp_path):
    with (tmp_path / "uv.whl").open("ab") as wheel:
        wheel.write(b"!")
    with pytest.raises(ValueError, match="SHA-256"):
        fetch(*listed, tmp_path / "bin/uv")
    assert not (tmp_path / "bin").exists()
