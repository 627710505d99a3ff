"""Games pegged on the board's keys and synced, against figures worked out here.

In a script, `2:8` is lane 2 pegging 8, `D1` is DEAL until lane 1 has the crib, and `S` is SHOW.
"""

import gc
import json
import re
from pathlib import Path

import pytest

from cribbage import events
from pegboard import stats as statistics
from pegboard.derive import keep_game
from pegboard.games import Detail
from support.seasons import fill
from support.table import DEAL, GAME, SHOW, Table, plus, undo_key

# Ann is in lane 1.                                   Ann  Bob
MARKED = (
    "D1 2:3 1:4 S 2:8 1:12 S 1:5",  #                  21   11
    "D2 1:2 2:5 S 2:6 S",  #                           23   22   Ann's hand and Bob's crib are zero
    "D1 1:2 2:1 1:1 S 2:24 1:16 S 1:8",  #             50   47   Ann was 21 behind
    "D2 2:3 1:4 1:14 2:10 2:4",  #                     68   64   no SHOW
    "D1 1:3 S 2:4 1:20 S 1:12",  #                    103   68
    "D2 2:2 S 1:24",  #                               121   70   Ann pegs 18 of her 24
)


@pytest.fixture
def table(request):
    return Table(lanes=3, **getattr(request, "param", {}))


@pytest.fixture
def play(table):
    def peg(*script, names=("Ann", "Bob"), target=121):
        if table.game.begun:
            table.hold(GAME)
        if table.game.setup.target != target:
            table.chord(GAME, plus(1, 1))
        if table.game.setup.lanes != len(names):
            table.chord(GAME, plus(1, 2))
        table.board.controls.amend(table.board.now_ms, players=(*names, "")[:3])
        for word in " ".join(script).split():
            press(table, word)

    return peg


def press(table, word):
    if word == "S":
        table.tap(SHOW)
    elif word == "GAP":
        table.board.recorder.record(events.event(events.GAP), table.board.now_ms)
    elif word[0] == "D":
        table.tap(DEAL)
        while table.game.dealer != int(word[1]) - 1:
            table.tap(DEAL)
    else:
        lane, points = map(int, word.split(":"))
        if points < 0:
            table.chord(undo_key(lane), *[plus(lane, 5)] * (-points // 5))
        else:
            table.score(lane, points)


@pytest.fixture
def shown(table, sync, output):
    def run(*options):
        table.wait(seconds=3)
        sync()
        return output("stats", *options)

    return run


@pytest.fixture
def stats(shown):
    """The JSON, with each player also under their name."""

    def read(*options):
        found = json.loads(shown("--json", *options))
        return {**found, **{player["name"]: player for player in found["players"]}}

    return read


def pick(found, fields):
    return [found[field] for field in fields.split()]


def nonzero(counts):
    return {name: count for name, count in counts.items() if count}


def average(*points):
    return {"deals": len(points), "points": sum(points), "mean": sum(points) / len(points)}


def rows(text, title):
    """The words of each row of one table."""
    (section,) = (part for part in text.split("\n\n") if part.startswith(title))
    return [" ".join(line.split()) for line in section.splitlines()[2:]]


@pytest.fixture
def series(play):
    """Ann wins by 30, 31, 60 and 61, loses by 1 and by 121, and wins by 11."""
    for script in ("2:91", "2:90", "2:61", "2:60"):
        play(script, "1:121")
    play("1:120 2:121")
    play("1:121", names=("Bob", "Ann"))
    play("1:110 2:121", names=("Bob", "Ann"))


def test_results_follow_the_player_from_lane_to_lane(series, stats):
    found = stats()
    ann, bob = found["Ann"], found["Bob"]
    assert (found["format"], found["games"]["counted"]) == (1, 7)
    assert pick(ann, "games wins losses") == [7, 5, 2]
    assert pick(bob, "games wins losses") == [7, 2, 5]
    skunks = "skunks_for double_skunks_for skunks_against double_skunks_against"
    assert (pick(ann, skunks), pick(bob, skunks)) == ([3, 1, 1, 1], [1, 1, 3, 1])
    assert pick(ann, "game_points tally") == [2 + 3 + 3 + 3 + 2, 1 + 2 + 2 + 2 + 1]
    assert pick(bob, "game_points tally") == [2 + 3, 1 + 2]
    assert ann["spread"] == 30 + 31 + 60 + 61 - 1 - 121 + 11 == -bob["spread"]
    assert ann["streaks"] == {"current": 1, "longest_winning": 4, "longest_losing": 2}
    assert bob["streaks"] == {"current": -1, "longest_winning": 2, "longest_losing": 4}
    (against,) = ann["head_to_head"]
    assert pick(against, f"name games wins losses spread {skunks}") == [
        "Bob",
        7,
        5,
        2,
        71,
        3,
        1,
        1,
        1,
    ]


def test_streaks_go_by_date_and_pass_over_games_that_do_not_count(play, stats, output):
    for script in ("1:121", "1:5", "2:121", "1:121", "2:121"):
        play(script)
    assert stats()["Ann"]["streaks"] == {"current": -1, "longest_winning": 1, "longest_losing": 1}
    output("edit", 3, "--exclude")
    output("edit", 5, "--date", "2020-01-01")
    found = stats()
    assert found["Ann"]["streaks"] == {"current": 2, "longest_winning": 2, "longest_losing": 1}
    assert pick(found["games"], "counted unfinished excluded") == [3, 1, 1]


@pytest.mark.parametrize("table", [{"scheme": "1/2/4"}], indirect=True)
def test_the_boards_scheme_changes_the_tally_and_not_the_game_points(play, stats):
    play("2:60 1:121")
    assert pick(stats()["Ann"], "game_points tally") == [3, 4]


def test_standings_go_by_game_points_then_wins_then_spread(play, stats):
    for name, scores in {"Ann": [120] * 3, "Bob": [0, 0], "Cy": [100], "Di": [95]}.items():
        for score in scores:
            play(f"2:{score} 1:121", names=(name, ""))
    play("2:121", names=("Zoe", ""))
    ranked = [pick(player, "name game_points") for player in stats()["players"]]
    assert ranked == [["Ann", 6], ["Bob", 6], ["Di", 2], ["Cy", 2], ["Zoe", 0], ["Lane 2", 3]]


def test_a_game_to_61_has_a_lurch_and_no_double_skunk(play, stats):
    for score in (31, 30, 0):
        play(f"2:{score} 1:61", target=61)
    found = stats()
    fields = "skunks_for double_skunks_for game_points spread"
    assert pick(found["Ann"], fields) == [2, 0, 2 + 3 + 3, 30 + 31 + 61]
    assert found["games"]["to_61"] == 3


def test_with_three_each_loser_is_judged_alone(play, stats):
    script = ("D1 2:2 S 2:24 3:8 1:4 S 1:6", "D2 1:81 3:52", "D3 2:95")
    play(*script, names=("Ann", "Bob", "Cy"))  # 91, 121 and 60
    found = stats()
    assert pick(found["Bob"], "games wins skunks_for game_points spread") == [1, 1, 1, 3, 30 + 61]
    assert pick(found["Ann"], "losses skunks_against spread") == [1, 0, -30]
    assert pick(found["Cy"], "losses double_skunks_against spread") == [1, 1, -61]
    met = {p["name"]: [side["name"] for side in p["head_to_head"]] for p in found["players"]}
    assert met == {"Ann": ["Bob"], "Bob": ["Ann", "Cy"], "Cy": ["Bob"]}
    assert nonzero(found["games"]) == {"counted": 1, "three_player": 1}
    assert nonzero(found["deals"]) == nonzero(found["first_crib"]) == {}
    assert found["Bob"]["hands"] == {
        "deals": 1,
        "best": [{"points": 24, "kind": "hand", "game": 1, "deal": 1}],
    }


def test_points_a_deal_against_par(play, stats):
    play(*MARKED)
    found = stats()
    assert nonzero(found["deals"]) == {"counted": 5, "marked": 4, "cut_short": 1}
    assert found["Ann"]["as_dealer"] == {
        "total": average(21, 27, 35),
        "par": 16.2,
        "over_par": pytest.approx(83 / 3 - 16.2),
        "play": average(4, 3, 3),
        "hand": average(12, 16, 20),
        "crib": average(5, 8, 12),
    }
    assert found["Ann"]["as_pone"] == {
        "total": average(2, 18),
        "par": 10.2,
        "over_par": pytest.approx(-0.2),
        "play": average(2),
        "hand": average(0),
        "crib": None,
    }
    parts = "total play hand crib"
    dealer = [average(11, 17), average(5), average(6), average(0)]
    pone = [average(11, 25, 4), average(3, 1, 0), average(8, 24, 4), None]
    assert pick(found["Bob"]["as_dealer"], parts) == dealer
    assert pick(found["Bob"]["as_pone"], parts) == pone


def best(player):
    return [tuple(pick(hand, "points kind game deal")) for hand in player["hands"]["best"]]


def test_best_hands_leave_out_the_count_that_the_win_stopped(play, stats):
    play(*MARKED)
    found = stats()
    assert best(found["Ann"]) == [(20, "hand", 1, 5), (16, "hand", 1, 3), (12, "hand", 1, 1)]
    assert best(found["Bob"]) == [(24, "hand", 1, 3), (8, "hand", 1, 1), (6, "hand", 1, 2)]
    assert found["Ann"]["hands"]["deals"] == 5


def test_a_hand_counted_in_full_before_the_win_is_a_best_hand_but_a_19_is_not(play, stats):
    play("D1 1:2 S 2:19 1:4 S 1:24", "D2 2:1 S 1:2 2:2", "D1 1:9 S 2:29 1:17 S 1:8", target=61)
    found = stats()
    assert best(found["Ann"]) == [(24, "crib", 1, 1), (17, "hand", 1, 3), (4, "hand", 1, 1)]
    assert best(found["Bob"]) == [(29, "hand", 1, 3), (2, "hand", 1, 2)]


@pytest.mark.parametrize("show", ["S", ""])
@pytest.mark.parametrize("merged", [2, 3])
def test_deals_run_together_by_a_forgotten_deal_are_left_out(play, stats, show, merged):
    ann_deals, bob_deals = "2:2 1:3 S 2:8 1:7 S 1:5", "1:1 2:4 S 1:9 2:6 S 2:4"
    forgotten = [ann_deals, bob_deals, ann_deals][:merged]
    play(" ".join(["D2", bob_deals, "D1", *forgotten, "D2 2:1"]).replace("S", show))
    found = stats()
    assert pick(found["deals"], "counted not_one_deal") == [1, 1]
    assert found["Ann"]["as_dealer"]["total"] == {"deals": 0, "points": 0, "mean": None}
    assert found["Bob"]["as_dealer"]["total"] == average(14)


def test_a_stray_deal_that_is_mended_does_not_split_the_deal(play, stats):
    play("D1 2:2 1:3 D1 S 2:8 1:7 S 1:5", "D2 2:1")
    assert pick(stats()["Ann"]["as_dealer"], "total crib") == [average(15), average(5)]


def test_pegging_back_for_an_earlier_deal_stays_out_of_the_parts(play, stats):
    play("D1 2:2 1:3 S 2:12 1:7 S 1:5", "D2 2:-5 1:2 2:1 S 1:6 2:8 S 2:4", "D1 1:1")
    found = stats()
    assert pick(found["deals"], "counted marked") == [2, 1]
    assert found["Bob"]["as_dealer"]["total"] == average(8)
    assert found["Bob"]["as_dealer"]["play"]["mean"] is None


def test_a_game_without_deal_has_only_its_result(play, stats):
    play("2:4 1:3 S 2:24 1:8 S 1:110")
    found = stats()
    assert nonzero(found["games"]) == {"counted": 1, "without_deal": 1}
    assert nonzero(found["deals"]) == nonzero(found["first_crib"]) == {}
    assert (found["Ann"]["wins"], found["Bob"]["hands"]) == (1, {"deals": 0, "best": []})


def test_a_first_crib_handed_on_to_a_game_without_deal_is_not_trusted(play, stats, table):
    play("D1 1:121")
    play("2:100 1:121")
    assert table.game.dealer == 1
    found = stats()
    assert found["first_crib"] == {"games": 1, "wins": 1, "losses": 0}
    assert found["games"]["without_deal"] == 1


def test_points_before_the_first_deal_have_no_dealer(play, stats):
    play("1:9 2:14", "D1 2:2 1:3 2:8 1:12", "D2 1:97")
    found = stats()
    assert pick(found["deals"], "counted no_dealer") == [1, 1]
    assert (found["Ann"]["as_dealer"]["total"], found["first_crib"]["games"]) == (average(15), 0)


def test_the_record_with_and_without_first_crib(play, stats):
    for script in ("D1 1:121", "D1 1:121", "D1 2:121", "D2 2:121", "2:5 D2 2:116"):
        play(script)  # the last has Ann's first crib, as the loser of the one before
    found = stats()
    assert pick(found["first_crib"], "games wins losses") == [5, 3, 2]
    assert pick(found["Ann"]["with_first_crib"], "games wins losses") == [4, 2, 2]
    assert pick(found["Ann"]["without_first_crib"], "games wins losses") == [1, 0, 1]
    assert pick(found["Bob"]["without_first_crib"], "games wins losses") == [4, 2, 2]


@pytest.mark.parametrize(
    ("script", "target", "count", "behind"),
    [
        ("1:10 2:30 1:111", 121, 1, 20),
        ("1:10 2:29 1:111", 121, 0, 19),
        ("1:10 2:35 2:-10 1:111", 121, 0, 15),
        ("1:10 2:25 1:-10 1:121", 121, 1, 25),
        ("1:50 2:40 1:71", 121, 0, 0),
        ("2:10 1:61", 61, 1, 10),
        ("2:9 1:61", 61, 0, 9),
    ],
)
def test_a_comeback_is_a_win_from_far_behind(play, stats, script, target, count, behind):
    play(script, target=target)
    found = stats()
    game = 1 if behind else None
    assert pick(found["Ann"]["comebacks"], "wins count most_behind game") == [
        1,
        count,
        behind,
        game,
    ]
    assert nonzero(found["Bob"]["comebacks"]) == {}


def test_an_unfinished_game_gives_its_whole_deals_and_no_result(play, stats, shown):
    play(*MARKED[:2], "D1 1:2")
    found = stats()
    assert nonzero(found["games"]) == {"unfinished": 1}
    assert nonzero(found["deals"]) == {"counted": 2, "marked": 2, "cut_short": 1}
    assert pick(found["Ann"], "games spread") == [0, 0]
    assert found["Ann"]["as_dealer"]["total"] == average(21)
    assert (
        rows(shown("--player", "Ann"), "Points a deal")[0] == "As dealer 21.0 +4.8 1 4.0 12.0 5.0 1"
    )
    assert "Standings" not in shown()


def test_an_incomplete_game_gives_its_result_and_nothing_from_its_moves(play, stats):
    play(*MARKED[:2], "GAP", *MARKED[2:])
    found = stats()
    assert nonzero(found["games"]) == {"counted": 1, "incomplete": 1}
    assert pick(found["Ann"], "wins spread") == [1, 51]
    assert nonzero(found["deals"]) == nonzero(found["Ann"]["comebacks"]) == {}
    assert best(found["Bob"]) == []


def test_a_game_that_is_left_out_adds_nothing_until_it_is_put_back(play, stats, shown, output):
    play(*MARKED)
    before = stats()
    output("edit", 1, "--exclude")
    found = stats()
    assert (nonzero(found["games"]), nonzero(found["deals"])) == ({"excluded": 1}, {})
    assert found["players"] == []
    assert shown() == "No finished game counts yet.\n\nGames not in the results: 1 left out.\n"
    assert shown("--player", "ann").startswith("Ann has no game that counts.")
    output("edit", 1, "--include")
    assert stats() == before


def test_an_imported_result_has_no_moves(stats, output, tmp_path):
    results = tmp_path / "results.csv"
    results.write_text("Date,Ann Score,Bob Score\n2020-01-02,121,88\n2020-01-03,119,121\n")
    output("import", results)
    found = stats()
    assert nonzero(found["games"]) == {"counted": 2, "result_only": 2}
    assert pick(found["Ann"], "wins losses skunks_for game_points spread") == [1, 1, 1, 3, 33 - 2]
    assert nonzero(found["deals"]) == nonzero(found["Ann"]["comebacks"]) == {}


def test_a_lane_stands_in_for_nobody_and_is_not_a_player_of_that_name(play, shown):
    play("2:100 1:121", names=("", ""))
    play("1:100 2:121", names=("", "Lane 1"))
    players = json.loads(shown("--json"))["players"]
    assert [pick(player, "name named games wins") for player in players] == [
        ["Lane 1", True, 1, 1],
        ["Lane 1", False, 2, 1],
        ["Lane 2", False, 1, 0],
    ]
    assert len(rows(shown(), "Head to head")) == 2
    assert "`pegboard edit` names them" in shown()


def test_filters_choose_the_games(play, stats, shown, output, complaint):
    play("2:100 1:121")
    play("1:101 2:121", names=("Ann", "Cy"))
    play("2:40 1:61", names=("Bob", "Cy"), target=61)
    play("1:111 2:115 3:121", names=("Ann", "Bob", "Cy"))
    assert stats()["games"]["counted"] == 4
    board = json.loads(output("games", "--json"))["games"][0]["board"]
    output("edit", 1, "--date", "2020-05-05")
    spreads = {
        ("--board", board): {"Ann": 21 - 20 - 10, "Bob": -21 + 21 - 6, "Cy": 20 - 21 + 16},
        ("--player", "ann", "--opponent", "bob"): {"Ann": 21 - 10, "Bob": -21 - 6, "Cy": 16},
        ("--opponent", "Cy", "--lanes", 2): {"Ann": -20, "Bob": 21, "Cy": -1},
        ("--target", 61): {"Bob": 21, "Cy": -21},
        ("--since", "2020-05-05", "--until", "2020-05-05"): {"Ann": 21, "Bob": -21},
    }
    for options, spread in spreads.items():
        assert {player["name"]: player["spread"] for player in stats(*options)["players"]} == spread
    assert shown("--until", "2019-01-01") == "No game passes those filters.\n"
    assert "did you mean 'Ann'" in complaint("stats", "--player", "Anne")


def test_an_empty_log(output):
    assert output("stats").startswith("No games yet")
    found = json.loads(output("stats", "--json"))
    assert (found["format"], found["players"], nonzero(found["games"])) == (1, [], {})


def test_the_overview_gives_each_figure_with_what_it_rests_on(play, shown):
    play(*MARKED)
    play("1:30 2:121")
    play("1:2")
    text = shown()
    assert text.startswith("Standings after 2 finished games")
    assert rows(text, "Standings") == ["Bob 3 2 1 1 50 1 1 +40", "Ann 3 2 1 1 50 1 1 -40"]
    assert rows(text, "Head to head") == ["Bob v Ann 2 1-1 1-1 +40"]
    assert rows(text, "Streaks") == ["Bob won 1 1 1 1 in 1 win", "Ann lost 1 1 1 1 in 1 win"]
    assert rows(text, "Whoever had first crib won 1 of 1 game (100%)") == [
        "Bob - 0 of 1 game (0%)",
        "Ann 1 of 1 game (100%) -",
    ]
    assert rows(text, "Points a deal") == [
        "Bob 14.0 -2.2 2 13.3 +3.1 3",
        "Ann 27.7 +11.5 3 10.0 -0.2 2",
    ]
    assert rows(text, "Play, hand") == [
        "Bob 5.0 6.0 0.0 1 1.3 12.0 3",
        "Ann 3.3 16.0 8.3 3 2.0 0.0 1",
    ]
    assert rows(text, "Best") == ["Bob 24 hand 1 3 5", "Ann 20 hand 1 5 5", "Ann 16 hand 1 3 5"]
    assert (
        "Games not in the results: 1 unfinished.\n"
        "Games in the results but not in points a deal: 1 without DEAL.\n"
        "Deals not in points a deal: 1 cut short by the end of a game.\n"
    ) in text


def test_one_player_in_detail(series, shown):
    assert shown("--player", "ann").split("\n\n")[:3] == [
        "Ann: 7 finished games",
        "Won              5 of 7 games (71%)\n"
        "Game points      13 (2 a win, 3 with a skunk)\n"
        "Tally            8 (as the board counted the wins)\n"
        "Spread           +71 (+10.1 a game)\n"
        "Skunks           3 (1 double)\n"
        "Skunked          1 (1 double)\n"
        "Streak now       won 1\n"
        "Longest streaks  won 4, lost 2\n"
        "Comebacks        5 in 5 wins (from 20 or more behind)\n"
        "Furthest behind  110, before winning game 7",
        "Head to head\n"
        "Against  Games  Won  Lost  Win %  Skunks  Skunked  Spread\n"
        "Bob          7    5     2     71       3        1     +71",
    ]


def test_names_stay_text(play, shown, stats):
    markup, escape = "[red]{0}%s';--", "\x1b[2J\u202eBob\r"
    play(*MARKED, names=(markup, escape))
    for text in (shown(), shown("--player", markup)):
        assert markup in text and "?[2J?Bob?" in text
        assert all(line.isprintable() for line in text.split("\n"))
    assert stats()[escape]["losses"] == 1


def test_columns_line_up_under_wide_and_combining_letters(play, shown):
    play("1:121", names=("王小明", "Zoe\u0308"))
    _, head, wide, combining = shown().split("\n\n")[0].splitlines()
    assert len(head) == len(wide) + 3 == len(combining) - 1


def test_a_season_fits_80_columns_and_adds_up(log, stats, shown, output):
    fill(log, 20)
    output("edit", "--rename", "Ann", "Ann Featherstone")
    for text in (shown(), shown("--player", "Ann Featherstone")):
        assert max(map(len, text.splitlines())) < 80
    assert len(rows(shown(), "Head to head: the 10 commonest")) == 10
    found = stats()
    assert sum(player["wins"] for player in found["players"]) == 20
    assert sum(player["spread"] for player in found["players"]) == 0
    assert found["deals"]["not_one_deal"] == 0


def test_a_log_longer_than_one_query_is_read_whole(log):
    row = {"source": "imported", "target": 121, "lanes": 2, "status": "finished", "incomplete": 0}
    row |= {"winner": 1, "score_1": 121, "score_2": 119, "skunk_1": 0, "skunk_2": 0}
    with log.writing() as db:
        for number in range(1000):
            keep_game(db, {**row, "id": str(number)}, Detail([1, 2, 2], None, [0, 0], [], []))
    winner, _ = statistics.compute(log, log.games()).players
    assert (winner.wins, winner.spread) == (1000, 2000)
    assert gc.isenabled()


def test_the_manual_names_every_field(play, shown):
    play(*MARKED)
    manual = (Path(__file__).parents[2] / "docs" / "statistics.md").read_text(encoding="utf-8")
    fields = set(re.findall(r'"(\w+)":', shown("--json")))
    assert fields - set(re.findall(r"`(\w+)`", manual)) == set()
