"""Starts galleries and a PostgreSQL for the tests, on this machine alone."""

import functools
import http.client
import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BUILD = Path(os.environ["SCREE_BUILD"])


@functools.cache
def save_of(title: str, **more: Any) -> bytes:
    """Makes a small save. The values of further keys of the scene are JSON."""
    scene = {"title": title, "width": 16, "height": 9, **{key: json.loads(value) for key, value in more.items()}}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.json").write_text(json.dumps(scene))
        subprocess.run([BUILD / "scree", "run", "a.json", "--out", "a.scree"],
                       cwd=folder, check=True, capture_output=True)
        return Path(folder, "a.scree").read_bytes()


def key_of(name: str) -> str:
    return name.ljust(32, "0")


@dataclass
class Reply:
    status: int
    body: bytes
    headers: http.client.HTTPMessage

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Gallery:
    def __init__(self, folder: Path, place: list[str], *options: object) -> None:
        self.command = [str(BUILD / "scree-gallery"), *place]
        self.log = Path(tempfile.mkdtemp(dir=folder), "log")
        with self.log.open("w") as out:
            self.process = subprocess.Popen([*self.command, "--port", "0", *map(str, options)], stdout=out, stderr=out)
        while "/\n" not in self.log.read_text():
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.01)
        self.port = int(self.log.read_text().split("/\n")[0].rsplit(":")[-1])

    def __enter__(self) -> "Gallery":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(30)

    def operate(self, *words: object) -> str:
        return subprocess.run([*self.command, *map(str, words)], check=True, capture_output=True, text=True).stdout

    def ask(self, method: str, path: str, who: str = "", body: Any = None, **headers: str) -> Reply:
        """A body that is an iterator is sent in chunks."""
        sent = {name.replace("_", "-"): value for name, value in headers.items()}
        if who:
            sent["Authorization"] = "Bearer " + key_of(who)
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, sent)
            response = connection.getresponse()
            return Reply(response.status, response.read(), response.headers)
        finally:
            connection.close()

    def publish(self, title: str, who: str = "ann", query: str = "", **more: Any) -> str:
        reply = self.ask("POST", "/api/scenes" + query, who, save_of(title, **more))
        assert reply.status == 201, reply
        return str(reply.json["id"])

    def titles(self, query: str = "sort=new", who: str = "") -> list[str]:
        return [entry["title"] for entry in self.ask("GET", "/api/scenes?" + query, who).json["scenes"]]


class Postgres:
    def __init__(self) -> None:
        self.programs = max(
            Path("/usr/lib/postgresql").glob("*/bin"),
            default=Path(
                shutil.which("initdb") or "").parent)
        self.folder = Path(tempfile.mkdtemp())
        # It refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.databases = 0
        self.run(
            "initdb",
            "--no-sync",
            "--auth=trust",
            "--username=scree",
            "--encoding=UTF8",
            "--locale=C.UTF-8",
            "data")
        self.start()

    def run(self, program: str, *words: str) -> str:
        return subprocess.run([self.programs / program, *words], cwd=self.folder, user=self.user, check=True,
                              stdout=subprocess.PIPE, text=True).stdout

    def start(self) -> None:
        self.run("pg_ctl", "-D", "data", "-l", "log", "-o", f"-h 127.0.0.1 -p {self.port} -k '' -F", "start")

    def stop(self) -> None:
        self.run("pg_ctl", "-D", "data", "-m", "immediate", "stop")

    def new_database(self) -> str:
        self.databases += 1
        server = f"postgresql://scree@127.0.0.1:{self.port}"
        self.run("createdb", f"--maintenance-db={server}/postgres", f"gallery{self.databases}")
        return f"{server}/gallery{self.databases}"

    def close(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)
