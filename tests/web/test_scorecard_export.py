"""Scorecards in exports: merging loses nothing, and says truly what became of each."""

import json
from random import Random

import pytest

from baccarat import BaccaratError
from baccarat.web import limits
from baccarat.web.service import scorecard
from tests.web.devices import rows_in

LINES = ["b", "p", "t", "b' 7-5", "p. 8", "2 2 3 4 5", "2 3 / K 7 !", "4"]


def outcomes(imported):
    return [one["outcome"] for one in imported["scorecards"]]


def shown(device, token):
    state = device.scorecard(token)
    return json.dumps([state[key] for key in ("name", "decks", "coups", "pending")])


def test_a_scorecard_arrives_whole_and_only_once(laptop, phone):
    token = phone.start_scorecard(*LINES, name="Pöytä 3")
    assert outcomes(laptop.take(phone.export())) == ["added"]
    laptop.restart()
    assert laptop.scorecard(token) | {"revision": 8} == phone.scorecard(token)
    before = rows_in(laptop.folder)
    assert outcomes(laptop.take(phone.export())) == ["already_here"]
    assert rows_in(laptop.folder) == before


def test_a_correction_travels_and_an_older_file_does_not_reverse_it(laptop, phone):
    token = phone.start_scorecard("b", "p")
    laptop.take(older := phone.export())
    stale = laptop.scorecard(token)["revision"]
    phone.press(token, "t", "correct", 1)
    assert outcomes(laptop.take(phone.export())) == ["continued"]
    assert outcomes(laptop.take(older)) == ["already_here"]
    assert shown(laptop, token) == shown(phone, token)
    with pytest.raises(BaccaratError, match="changed elsewhere"):
        scorecard.change_scorecard(laptop.app_state, token, stale, "remove", 1)


def test_changes_on_both_devices_are_both_kept(laptop, phone):
    token = phone.start_scorecard("b")
    laptop.take(phone.export())
    phone.press(token, "p")
    laptop.press(token, "t")
    [copy] = laptop.take(phone.export())["scorecards"]
    assert copy["outcome"] == "copied"
    assert laptop.scorecard(copy["token"])["copy"]
    assert laptop.scorecard(token)["tallies"]["tie"] == 1
    phone.press(token, "p")
    assert laptop.take(phone.export())["scorecards"] == [copy | {"outcome": "continued"}]


def test_undo_after_an_import_takes_back_the_last_coup(laptop, phone):
    token = phone.start_scorecard("b")
    laptop.take(phone.export())
    laptop.press(token, "p")
    phone.take(laptop.export())
    phone.press(token, "t", "insert", 1)
    laptop.take(phone.export())
    undone = laptop.press(token, action="undo")
    assert [coup["winner"] for coup in undone["coups"]] == ["tie", "banker"]


@pytest.mark.parametrize("seed", range(12))
def test_two_devices_that_swap_files_at_random_lose_nothing(laptop, phone, seed):
    """The model gives each scorecard the list of states that it has had, and compares those."""
    random, files = Random(seed), []
    # For each device and token: the original's token, and then every state of the scorecard.
    pasts = {laptop: {}, phone: {}}

    def change(device):
        if not device.scorecards or random.random() < 0.1:
            token = device.start_scorecard()
            pasts[device][token] = [token, shown(device, token)]
            return
        token = random.choice(device.scorecards)
        action = random.choice(["append"] * 4 + ["correct", "insert", "remove", "undo", "name"])
        try:
            if action == "name":
                name = device.scorecard(token)["name"] + "x"
                scorecard.describe_scorecard(device.app_state, token, name)
            else:
                device.press(
                    token,
                    random.choice(LINES),
                    action,
                    None if action == "append" else random.randint(1, 3),
                )
        except BaccaratError:
            return
        pasts[device][token] = [*pasts[device][token], shown(device, token)]

    def take(device, file, theirs):
        mine = pasts[device]
        for merged, past in zip(device.take(file)["scorecards"], theirs, strict=True):
            token, outcome = merged["token"], merged["outcome"]
            assert (outcome == "already_here") == any(p[: len(past)] == past for p in mine.values())
            if outcome == "continued":
                assert past[: len(mine[token])] == mine[token]
            elif outcome != "already_here":
                assert token not in mine
                assert not any(past[: len(p)] == p for p in mine.values())
                assert (outcome == "copied") == any(p[0] == past[0] for p in mine.values())
            if outcome != "already_here":
                mine[token] = past
        assert {t: shown(device, t) for t in device.scorecards} == {
            t: p[-1] for t, p in mine.items()
        }

    def export(device):
        return device.export(), [pasts[device][token] for token in device.scorecards]

    for _step in range(70):
        device, chance = random.choice([laptop, phone]), random.random()
        if chance < 0.6:
            change(device)
        elif chance < 0.8 or not files:
            files.append(export(device))
        else:
            take(device, *random.choice(files[-3:]))
    take(laptop, *export(phone))
    take(phone, *export(laptop))
    assert set(outcomes(laptop.take(phone.export()))) == {"already_here"}
    assert set(outcomes(phone.take(laptop.export()))) == {"already_here"}


BAD_VALUES = [None, True, 7, 1.5, "", "b", "\ud800", [], ["p"], [[]], {}, {"b": 1}]


def test_a_file_with_any_value_changed_is_refused_whole(laptop, phone):
    phone.start_scorecard("p")
    phone.start_scorecard("b", "4", name="Friday")
    document, before = json.loads(phone.export()), rows_in(laptop.folder)
    good, second = document["scorecards"]
    damaged = [second | {key: value} for key in second for value in BAD_VALUES]
    damaged += [{k: v for k, v in second.items() if k != key} for key in second]
    damaged += [*BAD_VALUES, second | {"lineage": second["lineage"][:-1]}]
    # These three are still valid: any token will do, and both values iterate as the one coup "b".
    damaged.remove(second | {"token": "b"})
    damaged.remove(second | {"coups": "b"})
    damaged.remove(second | {"coups": {"b": 1}})
    for bad in damaged:
        with pytest.raises(BaccaratError, match=r"(?s)Scorecard 2 .* Nothing was imported"):
            laptop.take(json.dumps(document | {"scorecards": [good, bad]}).encode())
    assert rows_in(laptop.folder) == before


def test_a_file_whose_scorecards_do_not_fit_adds_none(laptop, phone, monkeypatch):
    phone.start_scorecard("p")
    phone.start_scorecard("b")
    monkeypatch.setattr(limits, "MOST_SCORECARDS", 1)
    before = rows_in(laptop.folder)
    with pytest.raises(BaccaratError, match=r"no more fit.* Nothing was imported"):
        laptop.take(phone.export())
    assert rows_in(laptop.folder) == before
