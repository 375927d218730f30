"""A client that plays on through restarts, and then checks the log against what it was told."""

import time
import uuid

import httpx
from servers import PATIENCE, wait_for
from table_clients import PATIENT, Person, UnavailableError, answer_of, simple_move


class Player:
    """It plays seat 0 against bots. `url()` gives the server to use for the next request."""

    def __init__(self, url, game, **choices):
        self._url = url
        self._http = httpx.Client(timeout=PATIENCE, verify=False, trust_env=False)
        body = {"game": game, "start": True, "grace_seconds": 3600, "options": PATIENT[game], **choices}
        self.person = Person(self._http, answer_of(self._insist(self._http.post, "/v1/tables", json=body)))
        self.heard = []
        self.acknowledged = []

    def play(self, until=lambda table: False):
        """Follow the stream and answer it, to the end of the game or until told."""
        while not self._follow(until):
            time.sleep(0.05)

    def look(self):
        return answer_of(self._insist(self.person.send, "GET"))

    def check_log(self):
        """Each acknowledged move is there once, in order, and no other."""
        log = answer_of(self._insist(self.person.send, "GET", "/log"))
        logged = [entry["move"].get("step") for entry in log["entries"] if entry["seat"] == 0]
        assert logged == [move["step"] for move in self.acknowledged]
        return log

    def close(self):
        self._http.close()

    def _follow(self, until):
        self._http.base_url = self._url()
        try:
            with self.person.events(after=self.heard[-1]["version"] if self.heard else None) as events:
                for table in events:
                    if self.heard:
                        assert table["version"] == self.heard[-1]["version"] + 1, "a gap or a repeat"
                    self.heard.append(table)
                    if (move := simple_move(table)) and move not in self.acknowledged:
                        self._send(move)
                    if table["status"] == "over" or until(table):
                        return True
        except (httpx.NetworkError, httpx.RemoteProtocolError, UnavailableError):
            pass
        return False

    def _send(self, move):
        response = self._insist(self.person.tries, move, uuid.uuid4().hex)
        if response.status_code != 409:  # play had moved on
            answer_of(response)
            self.acknowledged.append(move)

    def _insist(self, request, *arguments, **keywords):
        def attempt():
            self._http.base_url = self._url()
            try:
                response = request(*arguments, **keywords)
            except httpx.TransportError:
                return None
            return response if response.status_code != 503 else None

        return wait_for(attempt, "a server to answer")
