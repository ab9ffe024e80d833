"""Campaigns, through their routes."""

from pathlib import Path

import pytest

from companion.campaign.box import SEALED
from companion.rules import parse_record
from companion.rules.layout import parts_of
from tests.support import begin


class Campaign:
    def __init__(self, client, opened, **asked):
        client.put("/api/chapters", json={"opened": opened})
        self.client = client
        self.path = f"/api/campaigns/{client.post('/api/campaigns', json=asked).json['id']}"

    @property
    def now(self):
        return self.client.get(self.path).json

    def post(self, what, **body):
        return self.client.post(f"{self.path}/{what}", json=body)

    def start(self, **choice):
        """Gives the game's address and its set-up."""
        game = f"/api/games/{self.post('games', **choice).json['id']}"
        return game, parse_record(self.client.get(f"{game}/record").text).setup

    def lose(self, game):
        assert self.client.post(f"{game}/moves", json={"move": "resign"}).status_code == 200


def test_nothing_is_dealt_from_a_sealed_chapter(client):
    campaign = Campaign(client, 0, kind="campaign")
    assert (campaign.now["next"]["sealed"], campaign.now["next"]["sets"]) == (1, [])
    assert "Open chapter 1" in campaign.post("games").json["error"]["message"]


def test_each_chapter_deals_its_own_parts_once_and_its_team_grows(client):
    campaign, dealt, served = Campaign(client, 4, kind="campaign", threat=2), [], {}
    for chapter in (1, 1, 2, 2, 3, 3):
        parts = [part["id"] for one in campaign.now["next"]["sets"] for part in one.values()]
        assert [SEALED[part].chapter for part in parts] == [chapter] * 6
        dealt += parts
        battle = campaign.post("results", result="won").json["missions"][-1]
        assert (len(battle["allies"]), battle["advanced"]) == (
            chapter - 1,
            [[], [4], [1, 2]][chapter - 1],
        )
        served.setdefault(chapter, []).extend(ally["id"] for ally in battle["allies"])
    assert len(set(dealt)) == 36
    assert all(len(set(allies)) == len(allies) for allies in served.values())
    game, setup = campaign.start()
    assert (setup.scenario, setup.damaged, setup.advanced) == ("final-battle", True, (1, 2, 3))
    assert [name.endswith("-upgraded") for name in setup.characters] == [True] * 3
    campaign.lose(game)
    assert (campaign.now["score"], len(campaign.now["next"]["cities"])) == (11, 5)


@pytest.mark.parametrize("kind", ["campaign", "ladder"])
def test_a_second_chance_draws_its_hard_tiles_anew(client, kind):
    skies = []
    for _ in range(12):
        campaign = Campaign(client, 1, kind=kind, threat=2)
        game, first = campaign.start()
        campaign.lose(game)
        second = campaign.start()[1]
        assert (second.city, second.scenario) == (first.city, first.scenario)
        assert (second.damaged, sum(second.hard)) == (True, 2)
        skies.append(second.hard != first.hard)
    assert any(skies)


def own_tile(client, part, name):
    values = parts_of(parse_record("edition: boxed\ncity: new-york").setup)[part]
    tile = {"edition": "boxed", "part": part, "name": name, "values": values}
    return client.post("/api/tiles", json=tile).json["id"]


def test_a_second_chance_keeps_the_battle_s_waivers_and_own_tiles(client):
    campaign, tile = Campaign(client, 1, kind="campaign"), own_tile(client, "sky-2", "Mine")
    game, first = campaign.start(waive=["arrow"], tiles={"sky-2": tile})
    campaign.lose(game)
    assert campaign.post("plan").json["tiles"] == {"sky-2": tile}
    second = campaign.start(threat=1)[1]
    assert (second.waived, second.own_tiles) == (("arrow",), first.own_tiles)


def test_a_mission_that_is_abandoned_resumed_and_finished_counts(client):
    campaign = Campaign(client, 0, kind="ladder")
    game, _ = campaign.start()
    client.post(f"{game}/abandon")
    campaign.start()
    client.post(f"{game}/resume")
    campaign.lose(game)
    assert (campaign.now["score"], campaign.now["next"]["attempt"]) == (-1, 2)


@pytest.mark.parametrize(("way_back", "playing"), [("resume", 1), ("undelete", 2)])
def test_a_deleted_mission_that_comes_back_leaves_one_playing(client, way_back, playing):
    campaign = Campaign(client, 0, kind="ladder")
    first, _ = campaign.start()
    client.delete(first, json={"confirmed": True})
    campaign.start()
    client.post(f"{first}/{way_back}")
    results = {mission["game"]: mission["result"] for mission in campaign.now["missions"]}
    assert results == {playing: "playing", 3 - playing: "abandoned"}
    assert client.get("/api/games").json["live"] == playing


def test_games_in_an_own_city_are_not_counted_as_roswell(client):
    tiles = {"city": own_tile(client, "city", "Springfield")}
    header = client.post("/api/setup", json={"record": "edition: boxed", "tiles": tiles}).json
    begin(client, header["header"] + "\nresign")
    rates = client.get("/api/games/statistics").json["win_rates"]
    assert [rate["name"] for rate in rates] == ["Springfield"]


def test_the_players_own_names_are_matched_to_opened_parts_only(client):
    campaign = Campaign(client, 1, kind="campaign")
    real = {
        pile: [p for p in SEALED.values() if (p.pile, p.chapter) == (pile, 1)][:2]
        for pile in ("city", "scenario", "character")
    }
    sealed = next(p for p in SEALED.values() if (p.pile, p.chapter) == ("city", 2))
    typed = [[part.name.upper() for part in parts] for parts in real.values()]
    campaign.post("opened", cities=typed[0], scenarios=typed[1], characters=typed[2])
    campaign.post("results", result="won", sets=[{"city": "1", "scenario": "3", "character": "5"}])
    matched = campaign.post("matches").json
    assert matched["opened"] == []
    assert {pile: part["id"] for pile, part in matched["missions"][0]["set"].items()} == {
        pile: parts[0].id for pile, parts in real.items()
    }
    campaign.post("opened", cities=[sealed.name])
    assert [part["name"] for part in campaign.post("matches").json["opened"]] == [sealed.name]
    assert client.patch(f"{campaign.path}/opened/1", json={"part": sealed.id}).status_code == 409


def test_a_ledger_opens_as_the_boxed_campaign_with_its_standing(client, store):
    """Release 977a042 wrote the file. Its second battle has an ally, which chapter 1 forbids."""
    campaign = Campaign(client, 2, kind="campaign")
    ledger = Path(__file__).with_name("ledger-format-2.json").read_text("utf-8")
    store.rows("UPDATE campaigns SET story = ?", ledger)
    opened = campaign.now
    assert (opened["kind"], opened["name"], opened["score"]) == ("campaign", "From the notebook", 4)
    assert [(city["name"], city["part"], city["fate"]) for city in opened["cities"]] == [
        ("Havana", "havana", "saved"),
        ("Springfield", None, "saved"),
    ]
    assert [character["name"] for character in opened["characters"]] == [
        "Clinton Harper",
        "Grandma",
    ]
    assert [mission["unchecked"] for mission in opened["missions"]] == [False, True, False]
    own = ["Rio", "Springfield", "Satelites", "Fog", "Grandma", "Legrand"]
    assert [part["name"] for part in opened["opened"]] == own
    assert client.patch(f"{campaign.path}/opened/4", json={"part": "havana"}).status_code == 409
    assert campaign.post("plan", allies=["harper-shot", "11"]).status_code == 409
    assert campaign.start()[1].characters[1:] == ("harper-shot-upgraded",)
    assert campaign.now["missions"][:3] == opened["missions"]


def test_the_deal_of_an_abandoned_mission_does_not_bind(client):
    campaign = Campaign(client, 1, kind="campaign")
    client.post(f"{campaign.start()[0]}/abandon")
    own = {"city": "havana", "scenario": "evacuation", "character": "moss-raise"}
    game, setup = campaign.start(sets=[own], options={"evacuation-rows": "even"})
    assert (setup.city, setup.scenario, *setup.characters) == tuple(own.values())
    campaign.lose(game)
    assert campaign.start()[1].options == (("evacuation-rows", "even"),)


def test_a_mission_with_a_game_can_be_taken_back_brought_back_and_changed(client):
    campaign = Campaign(client, 1, kind="campaign", threat=2)
    campaign.lose(game := campaign.start()[0])
    mission = f"{campaign.path}/missions/1"
    scores = [
        client.patch(mission, json={"result": result}).json["score"]
        for result in ("deleted", "won", "lost")
    ]
    assert (scores, client.get(game).json["campaign"]) == ([0, 2, -1], 1)
    before = campaign.now
    (effect,) = client.post(f"{mission}/effects", json={"threat": 3}).json["effects"]
    assert "leave the campaign" in effect and campaign.now == before
    changed = client.patch(mission, json={"threat": 3}).json["missions"][0]
    assert (changed["threat"], changed["result"], changed["game"]) == (3, "lost", None)
    assert client.get(game).json["campaign"] is None


def test_a_ladders_results_come_from_its_games(client):
    campaign = Campaign(client, 0, kind="ladder")
    campaign.lose(campaign.start()[0])
    result = f"{campaign.path}/missions/1/result"
    assert client.put(result, json={"result": "won"}).status_code == 409
    assert client.put(result, json={"result": "deleted"}).json["score"] == 0
    assert client.put(result, json={"result": "lost"}).json["score"] == -1


def test_a_deleted_campaign_leaves_its_games(client):
    campaign = Campaign(client, 0, kind="ladder")
    game, _ = campaign.start()
    assert [client.delete(campaign.path).status_code for _ in range(2)] == [200, 404]
    assert client.get("/api/campaigns").json["campaigns"] == []
    assert client.get(game).json["campaign"] is None


@pytest.mark.parametrize(
    "damage",
    [
        "'{'",
        "'[]'",
        "replace(story, 'roswell', 'atlantis')",
        "json_set(story, '$.edition', 'deluxe')",
        "json_set(story, '$.missions[0].hard', json('[true]'))",
    ],
)
def test_one_damaged_campaign_leaves_the_others_and_its_own_games_alone(client, store, damage):
    damaged, _ = Campaign(client, 0, kind="ladder"), Campaign(client, 0, kind="ladder")
    game, _ = damaged.start()
    store.rows(f"UPDATE campaigns SET story = {damage} WHERE id = 1")
    listed = client.get("/api/campaigns").json
    assert ([campaign["id"] for campaign in listed["campaigns"]], listed["damaged"]) == ([2], [1])
    assert "is damaged" in damaged.now["error"]["message"]
    assert client.get("/api/missions/1").json == {"campaign": None, "mission": None}
    assert client.get("/api/games/statistics").status_code == 200
    damaged.lose(game)
    assert client.delete(damaged.path).status_code == 200


def test_a_record_that_names_a_part_is_played_with_no_chapter_open(client):
    game = begin(client, "edition: boxed\ncity: seoul\nscenario: storm")
    assert "storm" in [power["id"] for power in client.get(f"{game}/board").json["powers"]]
    assert client.get("/api/chapters").json["scenarios"] == []
