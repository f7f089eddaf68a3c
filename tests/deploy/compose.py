"""docker-compose.yaml, as Docker Compose reads it after `deploy/configure.py`."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.servers import need

ROOT = Path(__file__).parents[2]


def configure(folder, archive):
    shutil.copy(ROOT / "docker-compose.yaml", folder)
    command = [sys.executable, "-I", "-S", ROOT / "deploy/configure.py", archive]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def resolve(folder, **variables):
    return subprocess.run(
        [need("docker-compose"), "config", "--format", "json"],
        cwd=folder,
        env={"PATH": os.environ["PATH"], "HOME": str(folder), **variables},
        capture_output=True,
        text=True,
    )


def services(folder, **variables):
    done = resolve(folder, **variables)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout.replace("$$", "$"))["services"]
