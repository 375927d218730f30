"""Real server processes on free ports, for tests and benchmarks."""

import os
import re
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

PATIENCE = 120
SERVE = (sys.executable, "-c", "from emptyseat.service.cli.main import main; main()", "serve")


def wait_for(condition, what="the condition", seconds=PATIENCE):
    """Poll until `condition()` is true, and return what it gave."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.05)
    return result


class Server:
    """`emptyseat serve`, ready when the constructor returns. Keywords are settings.

    Its database and logs are in `folder`, so a second server on the same folder is a restart.
    """

    def __init__(self, folder, *, command=SERVE, env=None, **settings):
        folder = Path(folder).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        settings = {
            "port": 0,
            "database": f"sqlite:///{folder / 'tables.db'}",
            "model": "shipped",
            **settings,
        }
        variables = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("EMPTYSEAT_") or name == "EMPTYSEAT_CACHE"
        }
        variables |= {f"EMPTYSEAT_{name.upper()}": str(value) for name, value in settings.items()}
        self._stdout = folder / f"server-{uuid.uuid4().hex[:8]}.out"
        self._stderr = self._stdout.with_suffix(".log")
        with self._stdout.open("wb") as stdout, self._stderr.open("wb") as stderr:
            self.process = subprocess.Popen(
                command, cwd=folder, env=variables | (env or {}), stdout=stdout, stderr=stderr
            )
        try:
            self.url, port = wait_for(self._address, "the server to start").groups()
        except BaseException:
            self.kill()
            raise
        self.port = int(port)

    def _address(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"The server stopped with status {self.process.returncode}:\n{self.log()}")
        return re.search(r"ready at (http://\S+:(\d+)\S*)/\n", self.output())

    def output(self):
        return self._stdout.read_text(encoding="utf-8", errors="replace")

    def log(self):
        return self._stderr.read_text(encoding="utf-8", errors="replace")

    def stop(self):
        """Ask it to stop, and return its exit status."""
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def running_server(folder, **settings):
    server = Server(folder, **settings)
    try:
        yield server
    finally:
        server.stop()
