"""The boxed campaign and the ledger, through their routes."""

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


def test_games_in_an_own_city_are_not_counted_as_roswell(client):
    tiles = {"city": own_tile(client, "city", "Springfield")}
    header = client.post("/api/setup", json={"record": "edition: boxed", "tiles": tiles}).json
    begin(client, header["header"] + "\nresign")
    rates = client.get("/api/games/statistics").json["win_rates"]
    assert [rate["name"] for rate in rates] == ["Springfield"]


def test_a_ledger_s_names_are_matched_to_opened_parts_only(client):
    campaign = Campaign(client, 1, kind="ledger")
    real = {
        pile: [p for p in SEALED.values() if (p.pile, p.chapter) == (pile, 1)][:2]
        for pile in ("city", "scenario", "character")
    }
    sealed = next(p for p in SEALED.values() if (p.pile, p.chapter) == ("city", 2))
    typed = [[part.name.upper() for part in parts] for parts in real.values()]
    campaign.post("opened", cities=typed[0], scenarios=typed[1], characters=typed[2])
    matched = [thing["part"] for thing in campaign.post("matches").json["opened"]]
    assert matched == [part.id for parts in real.values() for part in parts]
    setup = campaign.start()[1]
    assert {setup.city, setup.scenario, *setup.characters} < set(matched)
    campaign.post("opened", cities=[sealed.name])
    assert campaign.post("matches").json["opened"][-1]["part"] is None
    assert client.patch(f"{campaign.path}/opened/7", json={"part": sealed.id}).status_code == 409


def test_a_record_that_names_a_part_is_played_with_no_chapter_open(client):
    game = begin(client, "edition: boxed\ncity: seoul\nscenario: storm")
    assert "storm" in [power["id"] for power in client.get(f"{game}/board").json["powers"]]
    assert client.get("/api/chapters").json["scenarios"] == []
