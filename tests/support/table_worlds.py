"""The table routes in this process, with a clock that the test moves and bots that follow a script."""

import functools
import io
from types import SimpleNamespace

from fastapi.testclient import TestClient
from PIL import Image, ImageDraw
from table_clients import SQUARE, Person, answer_of, simple_move

from emptyseat.data.dekalko.deck import PhotoCard
from emptyseat.engine.dekalko.moves import Guess, TakeCover
from emptyseat.engine.games import GAMES
from emptyseat.models.bot import Decision
from emptyseat.service.app import create_app, table_sides
from emptyseat.service.dekalko.photo_store import PhotoStore
from emptyseat.service.dekalko.table import DekalkoSide
from emptyseat.service.settings import Settings
from emptyseat.service.storage.upgrade import open_database
from emptyseat.service.tables.bots import Bots
from emptyseat.service.tables.service import TableService

BOT_SECONDS = 4


class HandClock:
    def __init__(self):
        self.seconds = 0.0

    def now(self):
        return self.seconds

    def beat(self):
        """Only the test moves it."""

    listen = beat


class PlainBot:
    """Passes, traces a square or guesses wrong, a fixed time into the phase."""

    def decide(self, view):
        move = GAMES[view.game].fallback(view)
        if move is None:
            return None
        square = tuple((tuple(xs), tuple(ys)) for xs, ys in SQUARE)
        move = {"take_cover": TakeCover(square), "give_up": Guess(f"blob {view.seat}")}.get(move.type, move)
        return Decision(move, max(0, view.since + BOT_SECONDS - view.now))


@functools.cache
def square_cards(count):
    """Photos of `SQUARE`, each in its own colour and with a label that is in no vocabulary."""
    cards = []
    for number in range(count):
        photo, file = Image.new("RGBA", (100, 100)), io.BytesIO()
        ImageDraw.Draw(photo).rectangle((20, 20, 80, 80), (8 * number, 40, 90, 255))
        photo.save(file, "WEBP", lossless=True)
        word = "zq" + chr(ord("a") + number) * 6
        cards.append(PhotoCard(f"card-{word}", {"en": f"en{word}", "fr": f"fr{word}"}, (), file.getvalue()))
    return tuple(cards)


@functools.cache
def _app():
    return create_app(Settings(database="unused"))


class World:
    def __init__(self, url):
        self.url = url
        self.database = open_database(url)
        self.clock = HandClock()
        self.http = TestClient(_app(), base_url="http://localhost")
        self.bot = PlainBot()
        self.restart()

    def restart(self, **settings):
        """Forget all that is not in the database."""
        self.settings = self.http.app.state.settings = Settings(database=self.url, **settings)
        self.tables = self.http.app.state.tables = TableService(
            self.database, self.clock, self.settings, table_sides(self.http.app, self.database)
        )
        self.tables.bots.make = lambda table, seat: self.bot
        self.thinking = []
        self.tables.store.after_commit.append(lambda transaction: self.thinking.append(transaction))

    def real_bots(self, guesser):
        models = SimpleNamespace(guesser=guesser, settings=self.settings)
        return Bots({"dekalko": DekalkoSide(self.database, models)}, self.settings)

    def diego(self, **choices):
        return Person.founding(self.http, "diego", **{"seed": 1, "deck": "sheet", **choices})

    def dekalko(self, photos=15, **choices):
        if "deck" not in choices:
            self.deck = PhotoStore(self.database, self.settings).create_with(
                "client", "Squares", square_cards(photos)
            )
            choices |= {"deck": self.deck.id, "deck_token": self.deck.token}
        return Person.founding(self.http, "dekalko", **{"seed": 1, "seats": 3, **choices})

    def state(self, person):
        """With its secrets."""
        return self.tables.store.get(person.id).state

    def glance(self, person):
        """The stored table, without the visit that would bring the person back."""
        return self.tables.store.get(person.id)

    def think(self):
        while self.thinking:
            transaction = self.thinking.pop()
            if seats := transaction.undecided:
                plans = {seat: self.tables.bots.think(transaction.table, seat) for seat in seats}
                self.tables.play.store_plans(transaction.table, plans)

    def wait(self, seconds, *present, thinking=True):
        """Let time pass, during which only these people are heard from."""
        end = self.clock.seconds + seconds
        while True:
            for person in present:
                self.tables.presence.mark_seen(self.glance(person), person.seat)
            self.tables.scheduler.beat()
            self.tables.scheduler.take_turns()
            if thinking:
                self.think()
            if self.clock.seconds >= end:
                return
            dues = [due for _, due in self.tables.store.soonest(1)]
            self.clock.seconds = max(self.clock.seconds, min(end, self.clock.seconds + 2, *dues))

    def play_until(self, goal, *people, heard=None):
        """Play simple moves until the first person's table meets the goal. `heard` gets each look."""
        for _ in range(2000):
            moved = False
            for person in people:
                table = person.look()
                if heard:
                    heard(person, table)
                if person is people[0] and goal(table):
                    return table
                if move := simple_move(table):
                    moved = bool(answer_of(person.tries(move)))
            self.wait(0 if moved else BOT_SECONDS, *people)
        raise AssertionError("The game never got there.")

    def finish(self, *people, heard=None):
        return self.play_until(lambda table: table["status"] == "over", *people, heard=heard)


def in_phase(name):
    return lambda table: table["view"]["phase"] == name


SHORT_DIEGO = {"deck": "generated", "families": 3}
