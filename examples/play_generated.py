"""Play a whole game of Diego with a client generated from the OpenAPI document. Run it in this folder:

openapi-python-client generate --path ../docs/openapi.json --config python-client.yml --meta none
python play_generated.py http://127.0.0.1:8000
"""

import sys
import time

from empty_seat_client import AuthenticatedClient, Client, models
from empty_seat_client.api.diego import choose_diego_move
from empty_seat_client.api.tables import create_table, get_table, make_move

MOVES = {
    "diego": models.DiegoInput,
    "passe": models.PasseInput,
    "pas_diego": models.PasDiegoInput,
    "let_go": models.LetGoInput,
}


def play(url: str) -> None:
    anyone = Client(url)
    patient = models.DiegoOptionsInput(turn_seconds=86_400, challenge_seconds=86_400)
    new = models.NewDiegoTable(game="diego", bot=True, start=True, families=4, speed=1000, options=patient)
    seating = create_table.sync(client=anyone, body=new)
    assert isinstance(seating, models.Seating), seating
    seat, table, played = AuthenticatedClient(url, seating.token), seating.table, 0
    while table.status != models.TableViewStatus.OVER:
        view = table.view
        if view.may_play or view.may_counter:
            # Here the server's own bot thinks for us, from the view that our seat gets.
            request = models.DiegoMoveRequest(view=models.DiegoViewInput.from_dict(view.to_dict()))
            chosen = choose_diego_move.sync(client=anyone, body=request).move
            move = MOVES[chosen.type_].from_dict(chosen.to_dict())
            table = make_move.sync(table.id, client=seat, body=move)
            played += 1
        else:
            time.sleep(0.05)
            table = get_table.sync(table.id, client=seat)
        assert isinstance(table, models.TableView), table
    print(f"Game over after {played} moves of ours. Scores, ours first: {table.view.control_sheet.scores}")


if __name__ == "__main__":
    play(sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8000")
