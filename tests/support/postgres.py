"""A throw-away PostgreSQL cluster from the system's binaries, for tests and benchmarks."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import pytest
from servers import wait_for

# Tests kill servers, never the machine, so nothing need reach the disk.
_SETTINGS = ["listen_addresses=", "fsync=off", "shared_buffers=16MB", "autovacuum=off", "jit=off"]


def _binaries():
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = found[-1] if found else shutil.which("initdb")
    return initdb and Path(initdb).resolve().parent


class Cluster:
    """It listens only on a socket in its own folder, so it needs no port."""

    def __init__(self, folder):
        self.folder = folder
        # PostgreSQL refuses to run as root.
        self._as = {"cwd": folder} | ({"user": "nobody"} if os.geteuid() == 0 else {})
        if "user" in self._as:
            shutil.chown(folder, "nobody")
        initdb = [_binaries() / "initdb", "-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8"]
        subprocess.run([*initdb, "--no-locale", "--no-sync"], check=True, capture_output=True, **self._as)
        self.start()

    def start(self):
        options = [word for setting in _SETTINGS for word in ("-c", setting)]
        command = [_binaries() / "postgres", "-D", "data", "-k", self.folder, "-p", "5432", *options]
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._as)
        wait_for(self._answers, "PostgreSQL to start")

    def stop(self):
        self._process.send_signal(signal.SIGQUIT)  # like a crash: the next start recovers from the log
        self._process.wait()

    def new_database(self):
        """The URL of an empty schema, which is far quicker to make than a whole database."""
        name = f"test_{uuid.uuid4().hex}"
        with self._connect() as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"postgresql://test@/postgres?host={self.folder}&port=5432&options=-csearch_path%3D{name}"

    def database_in(self, encoding):
        name = f"test_{uuid.uuid4().hex}"
        with self._connect() as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
        return f"postgresql://test@/{name}?host={self.folder}&port=5432"

    def _connect(self):
        import psycopg

        return psycopg.connect(
            host=str(self.folder), port=5432, user="test", dbname="postgres", autocommit=True
        )

    def _answers(self):
        import psycopg

        if self._process.poll() is not None:
            raise RuntimeError(f"PostgreSQL stopped:\n{(self.folder / 'log').read_text()}")
        try:
            self._connect().close()
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def running_cluster():
    if not _binaries():
        if os.environ.get("CI"):
            raise RuntimeError("CI must have PostgreSQL: apt-get install postgresql")
        pytest.skip("PostgreSQL is not installed (apt-get install postgresql)")
    # Not under TMPDIR: a socket's path must be short, and another user must be able to reach it.
    with tempfile.TemporaryDirectory(prefix="emptyseat-pg-", dir="/tmp") as folder:
        cluster = Cluster(Path(folder))
        try:
            yield cluster
        finally:
            cluster.stop()
