"""Install uv into a folder, with nothing but the standard library."""

import importlib.util
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen, urlretrieve

PIP_INDEX = "https://pypi.org/simple/pip/"
PIP_WHEEL = r'href="([^"#]*pip-24\.0-py3-none-any\.whl)'


def pip_command(scratch: Path) -> list[str]:
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    # Debian's Python comes without pip, but pip runs straight from its wheel.
    with urlopen(PIP_INDEX, timeout=60) as index:
        link = re.findall(PIP_WHEEL, index.read().decode())[0]
    wheel = scratch / "pip.whl"
    urlretrieve(urljoin(PIP_INDEX, link), wheel)
    return [sys.executable, str(wheel / "pip")]


def main(folder: str) -> None:
    print(f"Installing uv into {folder}", flush=True)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            install = ["install", "--quiet", "--upgrade", "--target", folder, "uv"]
            subprocess.run([*pip_command(Path(scratch)), *install], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Could not install uv: {error}\n"
            "Check that pypi.org can be reached, or install uv yourself and run make again."
        )


if __name__ == "__main__":
    main(sys.argv[1])
