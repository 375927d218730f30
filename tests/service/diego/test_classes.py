import csv
import io
import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from itertools import chain
from random import Random

import httpx
import pytest
from pupils import believing, careful
from servers import PATIENCE, running_server
from sqlalchemy import func, select, update
from table_clients import PATIENT, Person, answer_of, bearer, refusal_of
from table_worlds import BOT_SECONDS

from emptyseat.service.diego.classes import games
from emptyseat.service.storage import schema
from emptyseat.service.storage.expiry import DAY, sweep

ADDED_ACROSS = [{"topic": "added_across"}]
QUICK = {"families": 3, "options": {"end_at_first_passes": True}}


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    """A class takes no seed."""
    monkeypatch.setattr(secrets, "randbits", Random(1).getrandbits)


class Teacher:
    def __init__(self, http, **choices):
        self.http = http
        self.made = answer_of(http.post("/v1/classes", json={"game": "diego", **choices}))
        self.path = f"/v1/classes/{self.made['id']}"

    def send(self, method, route="", secret="token", **request):
        return self.http.request(method, self.path + route, headers=bearer(self.made[secret]), **request)

    def asks_in(self, name):
        return self.send("POST", "/pupils", "invite", json={"name": name})

    def pupil(self, name):
        return Person(self.http, answer_of(self.asks_in(name)))

    def report(self):
        return answer_of(self.send("GET"))

    def statuses(self):
        return {
            pupil["name"]: [game["status"] for game in pupil["games"]] for pupil in self.report()["pupils"]
        }

    def rows(self, locale, delimiter):
        text = self.send("GET", "/csv", params={"locale": locale}).content.decode()
        assert text.startswith("\ufeff")
        return list(csv.DictReader(io.StringIO(text[1:], newline=""), delimiter=delimiter))


def play(world, person, way=lambda view: None):
    """The control sheet. By default, the pupil always passes."""
    view = person.look()["view"]
    while view["phase"] != "over":
        if view["may_play"]:
            pair = way(view)
            person.plays("diego", **pair) if pair else person.plays("passe")
        elif view["may_counter"]:
            person.plays("let_go")
        else:
            world.wait(BOT_SECONDS, person)
        view = person.look()["view"]
    return view["control_sheet"]


def count(world, table):
    with world.database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def test_each_pupil_gets_a_game_with_the_teachers_choices_and_the_teacher_sees_it(either_world):
    world = either_world
    teacher = Teacher(world.http, name="CM2", seats=3, school_level=2, level="hard", locale="en", **QUICK)
    assert answer_of(teacher.send("GET", "/invitation", "invite")) == {"name": "CM2"}
    first, second, third = map(teacher.pupil, ("Léa", " le\u0301a ", "Tom"))
    assert len({first.id, second.id, third.id}) == 3
    for pupil in (first, second, third):
        assert (pupil.first["status"], pupil.first["choices"]) == ("playing", teacher.made["choices"])
    assert first.first["view"]["hands"] != second.first["view"]["hands"]
    second.leaves()
    assert teacher.statuses() == {"Léa": ["playing"], "léa (2)": ["away"], "Tom": ["playing"]}

    sheet = play(world, first)
    answer_of(third.send("DELETE"))  # a name typed wrong
    world.restart()
    assert teacher.statuses() == {"Léa": ["finished"], "léa (2)": ["away"]}
    result = teacher.report()["pupils"][0]["games"][0]["result"]
    missed = sum(pair["seat"] == 0 for pair in sheet["missed"])
    assert result == {"score": 0, "right_calls": 0, "mistakes": [], "missed": missed, "mastered": []}


def test_the_teacher_sees_a_misconception_until_practice_has_settled_it(world):
    teacher = Teacher(world.http, families=4, practice=ADDED_ACROSS)
    mistaken, sound = teacher.pupil("Léa"), teacher.pupil("Tom")
    play(world, sound, careful)
    review = play(world, mistaken, believing("added_across"))["reviews"][0]
    (shown,) = teacher.report()["misconceptions"]
    assert (shown["name"], shown["pupils"], shown["mastered_by"]) == ("added_across", ["Léa"], [])
    assert shown["example"] in [wrong["check"]["cards"] for wrong in review["mistakes"]]
    row = teacher.rows("en", ",")[-2]
    assert int(row["Denominators added or subtracted"]) == int(row["Mistakes"]) == len(review["mistakes"])
    assert all(" = ".join(wrong["check"]["cards"]) in row["Wrong calls"] for wrong in review["mistakes"])

    for _ in range(10):
        mistaken = Person(world.http, mistaken.post("/rematch", {"practice": review["to_practise"]}))
        review = play(world, mistaken, careful)["reviews"][0]
        if "added_across" in review["mastered"]:
            break
    report = teacher.report()
    assert [pupil["misconceptions"] for pupil in report["pupils"]] == [[], []]
    assert [(shown["pupils"], shown["mastered_by"]) for shown in report["misconceptions"]] == [([], ["Léa"])]
    assert "Les dénominateurs ajoutés" in teacher.rows("fr", ";")[-2]["Acquis"]


def test_a_spreadsheet_takes_every_name_as_text(world):
    teacher = Teacher(world.http, **QUICK)
    plain = ["Zoé", 'Jo "le chat"; Li, Bo', "O'Neil", "محمد"]
    risky = ["=1+1", "+33", "-2", "@SUM(A1)", "\t=A1", "\uff1d2+2", "3/4", "007", "May 2", "VRAI"]
    for name in plain + risky:
        teacher.pupil(name)
    for locale, delimiter, heading in (("fr", ";", "Prénom"), ("en", ",", "First name")):
        names = [row[heading] for row in teacher.rows(locale, delimiter)]
        assert names == plain + [f"'{name.strip()}" for name in risky]


def test_pupils_play_an_uploaded_deck_as_it_was_and_never_get_its_key(world):
    families = [
        [f"{n}", f"{2 * n}/2", f"{n - 1} + 1", f"{n + 1} − 1", f"{4 * n}/4", f"{n},0", f"{n},00", f"{n} × 1"]
        for n in (2, 3, 7)
    ]
    deck = answer_of(world.http.post("/v1/decks", json={"game": "diego", "name": "A", "families": families}))
    without_key = world.http.post("/v1/classes", json={"game": "diego", "deck": deck["id"]})
    assert refusal_of(without_key) == (403, "wrong_deck_token")
    teacher = Teacher(world.http, deck=deck["id"], deck_token=deck["token"])
    address, key = f"/v1/decks/{deck['id']}", bearer(deck["token"])
    answer_of(world.http.patch(address, json={"families": families[1:]}, headers=key))

    pupil = teacher.pupil("Léa")
    play(world, pupil)
    again = Person(world.http, pupil.post("/rematch"))
    for game in (pupil, again):
        assert {card.text for card in world.state(game).setup.cards} == set(chain(*families))
    with world.database.reading() as connection:
        stored = [str(connection.execute(select(table)).all()) for table in schema.metadata.sorted_tables]
    told = json.dumps([pupil.first, again.look(), pupil.send("GET", "/log").text, teacher.report()])
    assert not [
        secret for secret in (deck["token"], teacher.made["token"]) if secret in told + "".join(stored)
    ]
    for secret in (pupil.token, teacher.made["invite"], teacher.made["token"]):
        assert world.http.get(address, headers=bearer(secret)).status_code == 403

    answer_of(world.http.delete(address, headers=key))
    assert refusal_of(teacher.asks_in("Tom")) == (404, "unknown_deck")
    assert teacher.statuses() == {"Léa": ["finished", "playing"]}


def test_only_the_teacher_sees_results_or_deletes_them(world):
    teacher = Teacher(world.http, **QUICK)
    pupil = teacher.pupil("Léa")
    teacher.made |= {"seat": pupil.token, "another": Teacher(world.http).made["token"]}
    for method, route in (("GET", ""), ("GET", "/csv"), ("DELETE", "")):
        for secret in ("invite", "seat", "another"):
            assert refusal_of(teacher.send(method, route, secret)) == (403, "wrong_class_token")
    assert refusal_of(teacher.send("POST", "/pupils", "seat", json={"name": "A"})) == (403, "wrong_invite")
    play(world, pupil)
    assert refusal_of(pupil.send("DELETE")) == (403, "class_game")
    assert refusal_of(pupil.frees(0)) == (409, "game_over")
    assert teacher.statuses() == {"Léa": ["finished"]}


@pytest.mark.parametrize(
    ("choices", "code"),
    [
        ({"kinds": ["decimal"]}, "too_few_kinds"),
        ({"bots": [None, "nobody"]}, "unknown_bot"),
        ({"deck": "gone"}, "unknown_deck"),
        ({"practice": [{"topic": "nothing"}]}, "unknown_topic"),
        ({"seats": "2"}, "invalid_request"),
    ],
)
def test_choices_that_deal_no_game_are_refused_before_the_lesson(world, choices, code):
    assert refusal_of(world.http.post("/v1/classes", json={"game": "diego", **choices}))[1] == code
    assert count(world, schema.classes) == 0


def test_limits(world, monkeypatch):
    monkeypatch.setattr(games, "MAX_GAMES", 2)
    world.restart(max_classes_per_client=1)
    teacher = Teacher(world.http, **QUICK)
    assert refusal_of(world.http.post("/v1/classes", json={"game": "diego"})) == (429, "too_many_classes")
    for name in ("", " \u200b ", "a" * 41):
        assert refusal_of(teacher.asks_in(name)) == (422, "invalid_request")
    first, _ = teacher.pupil("A"), teacher.pupil("B")
    play(world, first)
    assert (
        refusal_of(teacher.asks_in("C")) == refusal_of(first.send("POST", "/rematch")) == (409, "class_full")
    )
    assert count(world, schema.tables) == 2


def test_deleting_a_class_takes_its_games_and_their_names(either_world, tmp_path):
    world = either_world
    teacher, other = Teacher(world.http, name="Hirondelles", **QUICK), Teacher(world.http, **QUICK)
    finished, playing, kept = teacher.pupil("Zacharie"), teacher.pupil("Philomena"), other.pupil("Tom")
    play(world, finished)
    again = Person(world.http, finished.post("/rematch"))
    teacher.report()
    answer_of(teacher.send("DELETE"))
    assert refusal_of(teacher.send("GET")) == refusal_of(teacher.asks_in("A")) == (404, "unknown_class")
    assert {refusal_of(game.send("GET")) for game in (finished, playing, again)} == {(404, "unknown_table")}
    assert kept.look() and list(other.statuses()) == ["Tom"]
    files = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert not [name for name in (b"Hirondelles", b"Zacharie", b"Philomena") if name in files]


def test_a_class_and_its_games_expire_together_after_the_last_move(either_world):
    world = either_world

    def pass_days(days):
        with world.database.writing() as connection:
            for table in (schema.tables, schema.classes):
                connection.execute(update(table).values(used_at=table.c.used_at - days * DAY))
        while sweep(world.database, 7, 90):
            pass

    teacher, unused = Teacher(world.http, **QUICK), Teacher(world.http)
    early, late = teacher.pupil("Monday"), teacher.pupil("Friday")
    late.leaves()
    play(world, early)
    pass_days(4)
    play(world, late)
    pass_days(4)
    assert refusal_of(unused.send("GET")) == (404, "unknown_class")
    assert teacher.statuses() == {"Monday": ["finished"], "Friday": ["finished"]}
    left = datetime.fromisoformat(teacher.report()["expires_at"]) - datetime.now(UTC)
    assert round(left / timedelta(days=1)) == 3
    pass_days(4)
    assert [count(world, table) for table in (schema.classes, schema.class_games, schema.tables)] == [0, 0, 0]


@pytest.mark.live
def test_two_classes_of_26_come_in_at_once_from_one_address(tmp_path):
    with ExitStack() as stack:
        server = stack.enter_context(running_server(tmp_path))
        http = stack.enter_context(httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False))
        teachers = [Teacher(http, options=PATIENT["diego"]) for _ in range(2)]
        with ThreadPoolExecutor(52) as tablets:
            pupils = list(tablets.map(lambda number: teachers[number % 2].pupil("Léa"), range(52)))
        streams = [stack.enter_context(pupil.events()) for pupil in pupils]
        assert {next(stream)["status"] for stream in streams} == {"playing"}
        assert [list(teacher.statuses().values()) for teacher in teachers] == [[["playing"]] * 26] * 2
