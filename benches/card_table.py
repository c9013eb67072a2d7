#!/usr/bin/env python3
"""The Card Table beside OpenSpiel (`pip install open_spiel`), and its levels beside each other.

  card_table.py referee ARCADE [HANDS]       random hands agree on every legal move and score
  card_table.py duel ARCADE [HANDS] [SIMS]   two masters against two ISMCTS players at Hearts
  card_table.py levels ARCADE LEVEL [HANDS]  that level against the one below, in every game
  card_table.py bot SIMS                     the ISMCTS player, as an exec: bot
"""

import json
import random
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pyspiel

RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split()
DECK = [rank + suit for rank in RANKS for suit in "CDHS"]
LEVELS = ["easy", "normal", "hard", "master"]
# With 1 where points are good to have, and -1 where they aren't.
GAMES = {"hearts": -1, "spades": 1, "oh-hell": 1, "whist": 1, "crazy-eights": 1, "switch": -1, "go-fish": 1}
PASSES = {"none": 0, "left": 1, "across": 2, "right": 3}


def number(game, card):
    """OpenSpiel counts the cards of Spades suit by suit, and the others rank by rank."""
    rank, suit = divmod(DECK.index(card), 4)
    return 13 * suit + rank if game == "spades" else 4 * rank + suit


def action(game, move):
    verb, what = move.split()
    return len(DECK) + int(what) if verb == "bid" else number(game, what)


def shared_moves(game, now):
    """OpenSpiel never counts spades as broken, so a lead of one by choice is left out."""
    view, moves = now["view"], now["moves"]
    is_free_lead = game == "spades" and view["is_broken"] and not view["tricks"][-1]["cards"]
    return [move for move in moves if not (is_free_lead and move.endswith("S"))] or moves


def random_game(arcade, game, seats, hands, seed):
    """Yields each hand as its first view, its deal, its turns and its points."""
    call = [arcade, game, "--json", "--seed", str(seed), "--hands", str(hands)]
    call += ["--players", ",".join(["human"] * seats)]
    with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as table:
        now, luck = json.loads(table.stdout.readline()), random.Random(seed)
        while now["result"] is None:
            first, deal, turns = now["view"], {}, []
            while len(now["view"]["sheet"]) == len(first["sheet"]):
                seat, moves = now["seat"] - 1, shared_moves(game, now)
                move = luck.choice(moves)
                deal.setdefault(seat, now["view"]["piles"][f"hand{seat + 1}"])
                turns.append((seat, moves, move))
                print(move, file=table.stdin, flush=True)
                now = json.loads(table.stdout.readline())
            yield first, deal, turns, now["view"]["sheet"][-1]
        table.stdin.close()


def dealt(game, view, deal):
    """OpenSpiel's state after the same deal."""
    seats, size = len(deal), view["hand_size"]
    if game == "oh-hell":
        state = pyspiel.load_game("oh_hell", {"players": seats}).new_initial_state()
        before, after = [size, view["dealer"] - 1], [DECK.index(view["turned"])]
    else:
        state = pyspiel.load_game(game).new_initial_state()
        before, after = [PASSES[view["passing"]]] if game == "hearts" else [], []
    cards = [number(game, deal[seat][card]) for card in range(size) for seat in range(seats)]
    for step in before + cards + after:
        state.apply_action(step)
    return state


def referee(arcade, hands=1000):
    # OpenSpiel's Spades is one hand, with no bags from earlier ones.
    for game, tables, length in [("hearts", [4], 4), ("spades", [4], 1), ("oh-hell", [3, 4, 5, 6], 7)]:
        played = seed = 0
        while played < hands:
            seed += 1
            for view, deal, turns, points in random_game(arcade, game, tables[seed % len(tables)], length, seed):
                state = dealt(game, view, deal)
                for seat, moves, move in turns:
                    ours = (seat, sorted(action(game, it) for it in moves))
                    assert ours == (state.current_player(), state.legal_actions()), (game, seed, moves, str(state))
                    state.apply_action(action(game, move))
                theirs = [26 - it for it in state.returns()] if game == "hearts" else state.returns()
                assert state.is_terminal() and theirs == points, (game, seed, theirs, points)
                played += 1
        print(f"{game}: {played} hands agree on every legal move and score")


def imagined(view, luck):
    """A state that agrees with a view, turned so that its seat is first. None if the guess fails."""
    me, places = view["seat"] - 1, PASSES[view["passing"]]
    known, hand = view.get("remembered", {}), view["piles"][f"hand{me + 1}"]
    passed, received = known.get("passed", []), known.get("received", [])
    held, voids, plays = [list(hand), [], [], []], [set(), set(), set(), set()], []
    for trick in view["tricks"]:
        for at, card in enumerate(trick["cards"]):
            seat = (trick["leader"] - 1 + at - me) % 4
            held[seat].append(card)
            voids[seat] |= {trick["cards"][0][-1]} - {card[-1]}
            plays.append(card)
    is_passing = view["phase"] == "pass"
    held[0 if is_passing else places] += [card for card in passed if card not in plays]
    unseen = [card for card in DECK if all(card not in cards for cards in held)]
    luck.shuffle(unseen)
    for card in sorted(unseen, key=lambda card: -sum(card[-1] in void for void in voids)):
        room = [seat for seat in range(4) for _ in range(13 - len(held[seat])) if card[-1] not in voids[seat]]
        if not room:
            return None
        held[luck.choice(room)].append(card)
    gives = [passed, [], [], []]
    if places and not is_passing:
        gives = [luck.sample(held[(seat + places) % 4], 3) for seat in range(4)]
        gives[0], gives[-places] = passed, received
        held = [[it for it in held[seat] if it not in gives[seat - places]] + gives[seat] for seat in range(4)]
    state = dealt("hearts", view, dict(enumerate(held)))
    for card in sum(gives, []) + plays:
        if DECK.index(card) not in state.legal_actions():
            return None
        state.apply_action(DECK.index(card))
    return state if state.current_player() == 0 else None


def bot(simulations):
    luck = random.Random(1)
    player = pyspiel.ISMCTSBot(
        1, pyspiel.RandomRolloutEvaluator(1, 1), 2.0 * 13, simulations, -1,
        pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT, False, False,
    )
    for line in sys.stdin:
        now = json.loads(line)
        if len(now["moves"]) == 1:
            print(now["moves"][0], flush=True)
        elif now["moves"]:
            state = next(filter(None, iter(lambda: imagined(now["view"], luck) or False, None)))
            print(now["moves"][0].split()[0], DECK[player.step(state)], flush=True)


def lead(arcade, game, ours, theirs, seed):
    """The points a hand by which one player beats another: two seats each, and then swapped."""
    ahead = 0
    for first in (0, 1):
        players = [ours if seat % 2 == first else theirs for seat in range(4)]
        call = [arcade, game, "--json", "--seed", str(seed), "--move-ms", "60000", "--players", ",".join(players)]
        call += [] if game == "go-fish" else ["--hands", "1"]
        ran = subprocess.run(call, input="", capture_output=True, text=True, check=True)
        assert "forfeit" not in ran.stdout, ran.stdout
        points = json.loads(ran.stdout.splitlines()[-1])["result"]["scores"]
        ahead += sum(points[first::2]) - sum(points[1 - first :: 2])
    return GAMES[game] * ahead / 4


def compare(arcade, game, ours, theirs, hands):
    with ThreadPoolExecutor(2) as pool:
        leads = list(pool.map(lambda seed: lead(arcade, game, ours, theirs, seed), range(1, hands // 2 + 1)))
    error = 1.96 * statistics.stdev(leads) / len(leads) ** 0.5
    print(f"{game}: over {hands} hands {ours} is {statistics.mean(leads):.2f} ± {error:.2f} points a hand better", flush=True)


def duel(arcade, hands=2000, simulations=1000):
    compare(arcade, "hearts", "master", f"exec:{sys.executable} {__file__} bot {simulations}", hands)


def levels(arcade, level, hands=2000):
    for game in GAMES:
        compare(arcade, game, level, LEVELS[LEVELS.index(level) - 1], hands)


if __name__ == "__main__":
    tool, *words = sys.argv[1:]
    {"referee": referee, "duel": duel, "levels": levels, "bot": bot}[tool](*(int(it) if it.isdigit() else it for it in words))
