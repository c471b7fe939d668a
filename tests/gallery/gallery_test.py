"""Tries the gallery through its routes and its command line. The same tests run on both databases."""

import contextlib
import gzip
import http.client
import json
import socket
import sqlite3
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from urllib.parse import quote

from servers import Gallery, Postgres, key_of, save_of

DAY = 86400
NOW = 1_800_000_000
LIMIT = 4 << 20


class OnSqlite(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.place = self.new_place()

    def new_place(self) -> list[str]:
        return ["--data", tempfile.mkdtemp(dir=self.folder)]

    def start(self, *options: object, is_stocked: bool = False) -> Gallery:
        gallery = Gallery(self.folder, self.place, *options, *([] if is_stocked else ["--no-examples"]))
        self.addCleanup(lambda: self.assertIn(gallery.stop(), (0, -9), gallery.log.read_text()))
        return gallery

    def test_a_scene_comes_back_as_it_was_sent(self) -> None:
        gallery = self.start("--clock", NOW)
        save = save_of("Dune", author='"Ann"', description='"Two\\r\\nlines"')
        reply = gallery.ask("POST", "/api/scenes", "ann", save)
        self.assertEqual(reply.status, 201)
        path = "/api/scenes/" + reply.json["id"]
        self.assertEqual(gallery.ask("GET", path).json, {
            "id": "1", "title": "Dune", "author": "Ann", "description": "Two\nlines", "votes": 0, "remix_of": None,
            "published": "2027-01-15T08:00:00Z", "marks": [], "status": "shown", "mine": False, "voted": False})
        self.assertEqual(gallery.ask("GET", path + ".scree").body, save)
        self.assertTrue(gallery.ask("GET", path + ".png").body.startswith(b"\x89PNG"))
        self.assertEqual(gallery.ask("POST", "/api/scenes", "ann", save).json["id"], "1")
        self.assertEqual(gallery.titles(), ["Dune"])
        self.assertIn("POST /api/scenes 201", gallery.log.read_text())

    def test_bad_requests_are_refused_with_their_causes(self) -> None:
        gallery = self.start()
        save = save_of("Dune")
        for status, cause, method, path, who, body in [
                (401, "Bearer", "POST", "", "", save), (401, "Bearer", "POST", "", "not-a-key", save),
                (400, ".scree", "POST", "", "ann", b""), (400, ".scree",
                                                          "POST", "", "ann", b'{"width": 4, "height": 4}'),
                (400, "the scene", "POST", "", "ann", save[:-9]), (400, "100", "POST", "", "ann", save_of("x" * 101)),
                (400, "remix_of", "POST", "?remix_of=9", "ann", save), (400, "sort", "GET", "?sort=best", "", None),
                (400, "cursor", "GET", "?after=1'--", "", None), (404, "no such", "GET", "/99999999999999999999", "", None),
                (404, "no such", "PUT", "/7/vote", "ann", None), (405, "method", "PUT", "", "ann", None)]:
            reply = gallery.ask(method, "/api/scenes" + path, who, body)
            self.assertEqual(reply.status, status, reply)
            self.assertIn(cause, reply.json["error"])
        self.assertEqual(gallery.titles(), [])

    def test_large_bodies_are_refused_however_they_come(self) -> None:
        gallery = self.start()
        self.assertEqual(gallery.ask("POST", "/api/scenes", "ann", bytes(LIMIT + 1)).status, 413)
        self.assertEqual(gallery.ask("POST", "/api/scenes", "ann", iter([bytes(65536)] * 200)).status, 413)
        self.assertEqual(gallery.ask("POST", "/api/scenes", "ann", Content_Length=str(1 << 40)).status, 413)
        bomb = gzip.compress(bytes(8 * LIMIT))
        self.assertEqual(gallery.ask("POST", "/api/scenes", "ann", bomb, Content_Encoding="gzip").status, 415)
        self.assertEqual(gallery.ask("POST", "/api/scenes", "ann", iter([save_of("Dune")])).status, 201)

    def test_200_slow_clients_hold_up_nobody(self) -> None:
        gallery = self.start()
        head = (f"POST /api/scenes HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {key_of('slow')}\r\n"
                "Content-Length: 999\r\n\r\nab")
        slow = [self.enterContext(socket.create_connection(("127.0.0.1", gallery.port))) for _ in range(200)]
        for index, client in enumerate(slow):
            client.sendall(head[:20 if index % 2 else None].encode())
        gallery.publish("Dune")
        self.assertEqual(gallery.titles(), ["Dune"])
        # They are still connected, so the answers did not wait for them to be dropped.
        for client in slow:
            self.assertRaises(BlockingIOError, client.recv, 1, socket.MSG_DONTWAIT)
            client.close()

    def test_votes_and_age_decide_the_order(self) -> None:
        for title, days, votes in [("Ancient", 40, 6), ("Old", 8, 5), ("Liked", 2, 4), ("Plain", 1, 0)]:
            gallery = self.start("--clock", NOW - days * DAY)
            scene = gallery.publish(title)
            for voter in [*range(votes), *range(votes)]:
                gallery.ask("PUT", f"/api/scenes/{scene}/vote", f"voter{voter}x")
        gallery = self.start("--clock", NOW)
        self.assertEqual(gallery.titles("sort=hot"), ["Liked", "Plain", "Old", "Ancient"])
        self.assertEqual(gallery.titles("sort=new"), ["Plain", "Liked", "Old", "Ancient"])
        self.assertEqual(gallery.titles("sort=top"), ["Ancient", "Old", "Liked", "Plain"])
        self.assertEqual(gallery.titles("sort=top&span=month"), ["Old", "Liked", "Plain"])
        self.assertEqual(gallery.titles("sort=top&span=week"), ["Liked", "Plain"])
        self.assertEqual(gallery.ask("DELETE", "/api/scenes/3/vote", "voter0x").json["votes"], 3)
        self.assertEqual(self.start("--clock", NOW + 5 * DAY + 60).titles("sort=hot")[:2], ["Plain", "Liked"])

    def test_pages_list_each_example_once(self) -> None:
        gallery = self.start(is_stocked=True)
        for sort in ("hot", "new", "top"):
            ids: list[int] = []
            page: Any = {"next": ""}
            while page["next"] is not None:
                page = gallery.ask("GET", f"/api/scenes?sort={sort}&after={page['next']}").json
                ids += [int(entry["id"]) for entry in page["scenes"]]
            self.assertGreater(len(ids), 48)
            self.assertEqual(sorted(ids), list(range(1, len(ids) + 1)))

    def test_search_ignores_case_and_accents_and_text_stays_text(self) -> None:
        gallery = self.start()
        nasty = "<b>\"100%\" '); DROP TABLE scenes;--"
        for title in ("Große ÉCLUSE", "Вулкан lake", "火山の島", nasty):
            scene = gallery.publish(title)
        for words, found in [("ecluse GROSSE", ["Große ÉCLUSE"]), ("вУЛ", ["Вулкан lake"]), ("火山", ["火山の島"]),
                             ("lake ecluse", []), ("%", []), ("\0\r\nforged", []), (nasty, [nasty])]:
            self.assertEqual(gallery.titles("q=" + quote(words)), found, words)
        self.assertEqual(gallery.ask("GET", "/api/scenes?q=%ff%fe").status, 200)
        for path in ("/", f"/s/{scene}", "/?q=" + quote(nasty)):
            page = gallery.ask("GET", path, Host='"><b>').body.decode()
            self.assertIn("&lt;b&gt;&quot;100%&quot;", page)
            self.assertNotIn("<b>", page)
        self.assertNotIn("DROP TABLE", gallery.ask("GET", f"/api/scenes/{scene}.scree").headers["Content-Disposition"])
        self.assertEqual(gallery.ask("GET", "/%0aforged").status, 404)
        self.assertNotIn("\nforged", gallery.log.read_text())

    def test_scenes_are_marked(self) -> None:
        gallery = self.start()
        line = '{"tick": 9, "lua": "world.set(0, 0, \'wall\')"}'
        gallery.publish("Scripted", script='"function on_tick() while true do end end"')
        gallery.publish("Later", commands=f"[{line}]")
        gallery.publish("Own", definitions=json.dumps('[zing]\nstate = "solid"\ndensity = 9\ncolours = ["#ff0000"]'),
                        commands='[{"shape": "disc", "at": [3, 3], "material": "zing"}]')
        gallery.publish("Riddle", puzzle=json.dumps({
            "palette": [{"material": "wood", "cells": 4}], "areas": [{"from": [0, 0], "to": [3, 3]}],
            "goals": [{"text": "Wet", "material": "water", "from": [0, 0], "to": [3, 3]}]}))
        self.assertEqual(gallery.titles("sort=new&with=script"), ["Later", "Scripted"])
        self.assertEqual(gallery.titles("with=materials"), ["Own"])
        self.assertEqual(gallery.titles("with=puzzle"), ["Riddle"])

    def test_a_family_outlasts_a_withdrawal(self) -> None:
        gallery = self.start()
        first = gallery.publish("First")
        second = gallery.publish("Second", "bo", f"?remix_of={first}")
        third = gallery.publish("Third", "cy", f"?remix_of={second}")
        self.assertEqual(gallery.ask("GET", f"/api/scenes/{first}/family").json["remixes"][0]["id"], second)
        self.assertEqual(gallery.ask("DELETE", f"/api/scenes/{second}", "ann").status, 403)
        self.assertEqual(gallery.ask("DELETE", f"/api/scenes/{second}", "bo").status, 200)
        self.assertEqual(gallery.ask("GET", f"/api/scenes/{second}.scree", "bo").status, 404)
        self.assertEqual([each["id"] for each in gallery.ask(
            "GET", f"/api/scenes/{third}/family").json["sources"]], [first])
        self.assertNotEqual(gallery.publish("Second", "bo"), second)

    def test_three_addresses_hide_a_scene_if_they_outnumber_its_votes(self) -> None:
        gallery, trusting = self.start(), self.start("--trust-proxy")
        path = "/api/scenes/" + gallery.publish("Dune")

        def report(server: Gallery, *addresses: str) -> list[str]:
            for index, address in enumerate(addresses):
                server.ask("POST", path + "/report", f"key{index}x", X_Forwarded_For=address)
            return server.titles()

        self.assertEqual(report(gallery, "192.0.2.1", "192.0.2.2", "192.0.2.3"), ["Dune"])
        self.assertEqual(report(trusting, "2001:db8::1", "2001:db8::2", "192.0.2.9, 2001:db8::3"), ["Dune"])
        for voter in ("a", "b", "c"):
            gallery.ask("PUT", path + "/vote", voter)
        self.assertEqual(report(trusting, "192.0.2.1"), ["Dune"])
        self.assertEqual(report(trusting, "192.0.2.2"), [])
        self.assertEqual(gallery.ask("GET", path + ".png").status, 404)
        self.assertIn("4 reports", gallery.operate("list", "hidden"))
        gallery.operate("restore", 1)
        self.assertEqual(report(trusting, "192.0.2.3"), ["Dune"])

    def test_the_operator_holds_hides_and_bans(self) -> None:
        gallery = self.start()
        gallery.operate("hold", "on")
        scene = gallery.publish("Dune")
        self.assertEqual((gallery.titles(), gallery.titles("mine=1", "ann")), ([], ["Dune"]))
        gallery.operate("approve", scene)
        self.assertEqual(gallery.titles(), ["Dune"])
        gallery.operate("ban", scene)
        self.assertEqual(gallery.titles(), [])
        self.assertEqual(gallery.ask("POST", "/api/scenes", "another", save_of("Dune")).status, 403)
        gallery.operate("unban", scene)
        gallery.operate("hold", "off")
        gallery.operate("hide", gallery.publish("First"))
        gallery.publish("Second")
        self.assertEqual(gallery.titles(), ["Second"])

    def test_rates_and_storage_are_limited_across_servers(self) -> None:
        one, two = (self.start("--scenes-an-hour", 1, "--votes-an-hour", 1, "--clock", NOW) for _ in range(2))
        scene = one.publish("First")
        self.assertEqual(two.ask("POST", "/api/scenes", "ann", save_of("Second")).status, 429)
        statuses = [
            (one,
             two)[
                voter %
                2].ask(
                "PUT",
                f"/api/scenes/{scene}/vote",
                f"v{voter}x").status for voter in range(11)]
        self.assertEqual(statuses, [200] * 10 + [429])
        self.start("--scenes-an-hour", 1, "--clock", NOW + 3600).publish("Second")
        self.assertEqual(self.start("--storage", 0).ask("POST", "/api/scenes", "bo", save_of("Third")).status, 507)
        self.assertEqual(
            self.start(
                "--scenes-a-key",
                2).ask(
                "POST",
                "/api/scenes",
                "ann",
                save_of("Third")).status,
            429)

    def test_two_servers_make_one_scene_and_lose_no_vote(self) -> None:
        servers = [self.start(), self.start()]
        save_of("Dune")
        with ThreadPoolExecutor(8) as pool:
            scenes = [pool.submit(servers[turn % 2].publish, "Dune") for turn in range(4)]
            self.assertEqual({scene.result() for scene in scenes}, {"1"})
            for turn in range(60):
                pool.submit(servers[turn % 2].ask, "PUT", "/api/scenes/1/vote", f"v{turn // 2}x")
        self.assertEqual([server.ask("GET", "/api/scenes/1").json["votes"] for server in servers], [30, 30])

    def test_what_was_acknowledged_survives_a_kill(self) -> None:
        save = save_of("Dune")
        acknowledged: list[str] = []

        def keep_publishing(gallery: Gallery, round: int) -> None:
            with contextlib.suppress(OSError, http.client.HTTPException):
                for turn in range(40):
                    acknowledged.append(gallery.publish("Dune", f"k{round}x{turn}x"))

        for round in range(3):
            gallery, before = self.start(), len(acknowledged)
            with ThreadPoolExecutor(1) as pool:
                publishing = pool.submit(keep_publishing, gallery, round)
                while len(acknowledged) == before and not publishing.done():
                    time.sleep(0.01)
                time.sleep(0.03 * round)
                gallery.process.kill()
                publishing.result()
        gallery = self.start()
        listed = [entry["id"] for entry in gallery.ask("GET", "/api/scenes").json["scenes"]]
        self.assertTrue(len(acknowledged) >= 3 and set(acknowledged) <= set(listed))
        for scene in listed:
            self.assertEqual(gallery.ask("GET", f"/api/scenes/{scene}.scree").body, save)

    def test_a_backup_holds_no_keys_or_addresses_and_can_be_moved_back(self) -> None:
        gallery = self.start("--trust-proxy")
        gallery.ask("POST", "/api/scenes", "ann", save_of("Dune"), X_Forwarded_For="192.0.2.77")
        gallery.ask("PUT", "/api/scenes/1/vote", "bo")
        gallery.operate("backup", self.folder / "gallery.sqlite")
        with contextlib.closing(sqlite3.connect(self.folder / "gallery.sqlite")) as backup:
            everything = "".join(backup.iterdump()) + gallery.log.read_text()
        for secret in (key_of("ann"), key_of("bo"), "192.0.2.77"):
            self.assertNotIn(secret, everything)
        self.place = self.new_place()
        gallery.command[1:] = ["--data", str(self.folder)]
        gallery.operate("copy", self.place[1] + ("/gallery.sqlite" if self.place[0] == "--data" else ""))
        moved = self.start()
        self.assertEqual(moved.titles("q=dune&mine=1", "ann"), ["Dune"])
        self.assertTrue(moved.ask("GET", "/api/scenes/1", "bo").json["voted"])
        self.assertEqual(moved.publish("First"), "2")

    def test_a_stored_gallery_opens_whole(self) -> None:
        with contextlib.closing(sqlite3.connect(self.folder / "gallery.sqlite")) as old:
            old.executescript((Path(__file__).parents[1] / "fixtures/gallery-1.sql").read_text())
        target = self.place[1] + ("/gallery.sqlite" if self.place[0] == "--data" else "")
        with Gallery(self.folder, ["--data", str(self.folder)], "--no-examples") as migrated:
            migrated.operate("copy", target)
        entry = self.start().ask("GET", "/api/scenes?q=dune", "ann").json["scenes"][0]
        self.assertEqual((entry["title"], entry["votes"], entry["mine"]), ("Dune", 1, True))


class OnPostgres(OnSqlite):
    postgres: Postgres

    @classmethod
    def setUpClass(cls) -> None:
        cls.postgres = Postgres()
        cls.addClassCleanup(cls.postgres.close)

    def new_place(self) -> list[str]:
        return ["--database", self.postgres.new_database()]

    def test_the_database_goes_away_and_comes_back(self) -> None:
        gallery = self.start()
        gallery.publish("First")
        self.postgres.stop()
        try:
            self.assertEqual(gallery.ask("GET", "/health").status, 503)
            self.assertIn("database", gallery.ask("POST", "/api/scenes", "ann", save_of("Second")).json["error"])
        finally:
            self.postgres.start()
        gallery.publish("Second")
        self.assertEqual(gallery.titles(), ["Second", "First"])
        self.assertEqual(gallery.ask("GET", "/health").status, 200)


if __name__ == "__main__":
    unittest.main()
