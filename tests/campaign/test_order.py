"""Any sequence of wins and defeats, against the rules of each campaign written out afresh."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.campaign import dealing
from companion.campaign.box import CHAPTERS, SEALED
from companion.campaign.campaign import Campaign, Refused
from companion.campaign.editing import effects
from companion.campaign.planning import Choice, cards_to_turn, easy_cards, plan
from companion.campaign.standing import stand
from companion.campaign.teams import bench
from companion.rules.board import BOXED, CARDS, PARTS

quick = settings(max_examples=60, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 2**48)


class Player:
    """Plays a campaign whose games end as `wins` says. Without `rng`, the app makes each choice."""

    def __init__(self, campaign, wins=(), rng=None):
        self.standing, self.wins, self.rng = stand(campaign, []), iter(wins), rng
        self.score = 0

    def choice(self):
        standing, rng = self.standing, self.rng
        campaign, turn = standing.campaign, standing.turn
        if rng is None:
            return Choice()
        if campaign.edition == CARDS:
            return Choice(
                turn=tuple(rng.sample(easy_cards(standing), cards_to_turn(standing, turn)))
            )
        sets = dealing.deal(campaign, standing.fought, turn.stage, CHAPTERS)
        city = rng.choice(turn.cities or [dealt.city for dealt in sets])
        if campaign.kind == "ladder":
            return Choice(city=city)
        allies = tuple(rng.sample(*bench(standing.fought, turn)))
        return Choice(city=city, threat=rng.randint(0, 4), allies=allies)

    def begin(self):
        mission, campaign = plan(self.standing, self.choice(), CHAPTERS), self.standing.campaign
        campaign = replace(campaign, missions=(*campaign.missions, mission))
        self.standing = stand(campaign, [*self.standing.results, "playing"])
        return mission

    def fight(self):
        assert self.standing.status == "playing"
        mission, won = self.begin(), next(self.wins)
        with pytest.raises(Refused, match="is unfinished"):
            plan(self.standing, Choice())
        assert self.standing.score == self.score
        last = len(self.standing.results) - 1
        self.standing = self.standing.with_game_result(last, "won" if won else "lost")
        self.score += sum(mission.hard) if won else -1
        assert (self.standing.score, self.standing.set_aside) == (self.score, [])
        return mission, won

    def defend(self):
        """A battle with its second chance: its missions, and whether the city was saved."""
        first, won = self.fight()
        assert not first.damaged
        if won:
            assert self.standing.cities[first.city] == "saved"
            return [first], True
        assert self.standing.cities[first.city] == "damaged"
        second, won = self.fight()
        assert (second.city, second.damaged, second.dealt) == (first.city, True, first.dealt)
        assert self.standing.cities[first.city] == ("saved" if won else "destroyed")
        return [first, second], won

    def final_battle(self, saved):
        """Gives its missions."""
        missions, won = [], False
        while saved and not won:
            assert list(self.standing.turn.cities) == saved
            mission, won = self.fight()
            missions.append(mission)
            assert mission.city in saved
            assert not mission.dealt
            assert mission.damaged == (self.standing.campaign.kind == "campaign")
            if not won:
                saved = [city for city in saved if city != mission.city]
        assert [city for city, fate in self.standing.cities.items() if fate == "saved"] == saved
        self.ends("won" if won else "lost")
        return missions

    def ends(self, status):
        assert (self.standing.status, self.standing.turn) == (status, None)
        with pytest.raises(Refused, match=f"is {status}"):
            plan(self.standing, Choice())


def endless(wins):
    return st.lists(st.booleans(), min_size=wins, max_size=wins)


def test_every_course_of_the_boxed_ladder():
    battles = [(True,), (False, True), (False, False)]
    finals = [(True,), (False, True), (False, False, True), (False, False, False)]
    for seed, (start, *course) in enumerate(product(range(5), battles, battles, battles, finals)):
        campaign = Campaign(seed=seed, threat=start)
        player = Player(campaign, sum(course, ()), Random(seed) if seed % 3 else None)
        threat, saved = start, []
        for city in ("roswell", "washington", "new-york"):
            missions, won = player.defend()
            assert {(m.city, m.threat, len(m.hard)) for m in missions} == {(city, threat, 4)}
            if won:
                threat, saved = min(threat + 1, 4), [*saved, city]
        assert all(mission.threat == threat for mission in player.final_battle(saved))


@quick
@given(seeds, st.integers(0, 8), st.lists(st.integers(0, 9), min_size=9, max_size=9), st.booleans())
def test_any_course_of_the_print_and_play_ladder(seed, start, luck, chooses):
    defeats = [3 if n == 9 else n % 3 for n in luck]  # at each level
    wins = [won for n in defeats[start:] for won in [*[False] * n, True]]
    player = Player(
        Campaign("ladder", CARDS, seed=seed, threat=start), wins, (chooses and Random(seed)) or None
    )
    hard = set()
    for level in range(start, 9):
        for _ in range(3):
            mission, won = player.fight()
            now = {card for card, turned in zip(PARTS[CARDS], mission.hard, strict=True) if turned}
            assert len(now) == level and now >= hard
            hard = now
            if won:
                break
        else:
            return player.ends("lost")
    player.ends("won")


@quick
@given(seeds, endless(18), st.booleans())
def test_any_course_of_the_boxed_campaign(seed, wins, chooses):
    player = Player(Campaign("campaign", seed=seed), wins, Random(seed) if chooses else None)
    saved, met, seen = [], [], []
    for chapter in (1, 1, 2, 2, 3, 3):
        assert player.standing.characters == met
        missions, won = player.defend()
        first = missions[0]
        assert len(first.dealt) == 2 and first.taken.city == first.city
        for dealt in first.dealt:
            for pile, id_ in vars(dealt).items():
                assert (SEALED[id_].pile, SEALED[id_].chapter) == (pile, chapter)
                seen.append(id_)
        assert all(set(mission.allies) <= set(met) for mission in missions)
        met.append(first.taken.character)
        saved += [first.city] * won
    assert len(set(seen)) == 36
    player.final_battle(saved)
    assert player.standing.characters == met


CAMPAIGNS = [("ladder", BOXED), ("ladder", CARDS), ("campaign", BOXED)]
RESULTS = st.sampled_from(["won", "won", "lost", "lost", "playing", "abandoned", "deleted"])


@quick
@given(
    st.sampled_from(CAMPAIGNS),
    seeds,
    st.lists(st.tuples(st.none() | st.integers(0, 99), RESULTS), min_size=10, max_size=40),
)
def test_results_may_change_at_any_time_and_the_campaign_can_still_be_finished(kind, seed, steps):
    player = Player(Campaign(*kind, seed=seed), rng=Random(seed))
    for index, result in steps:
        if player.standing.turn and player.standing.unfinished is None:
            player.begin()
        now = player.standing
        index = len(now.results) - 1 if index is None else index % len(now.results)
        then = player.standing = now.with_game_result(index, result)
        told = effects(now, then)
        facts = [(s.score, s.cities, s.status, s.turn, s.unfinished) for s in (now, then)]
        assert told or facts[0] == facts[1]
        assert not told or now != then
        assert then.with_game_result(index, now.results[index]) == now
        places = [(m.stage, m.attempt) for m, _ in then.fought]
        assert places == sorted(set(places))
        assert all(then.results[i] in ("won", "lost") for i in then.counted)
    for _ in range(30):
        if player.standing.turn is None:
            return
        if player.standing.unfinished is None:
            player.begin()
        player.standing = player.standing.with_game_result(player.standing.unfinished, "won")
    pytest.fail("the campaign never ended")


def test_every_sky_and_every_deal_comes_up_about_as_often():
    skies, cities = [], []
    for seed in range(600):
        skies.append(plan(stand(Campaign(seed=seed, threat=2), []), Choice()).hard)
        player = Player(Campaign("campaign", seed=seed))
        cities.append(player.begin().city)
    for draws, kinds in ((skies, 6), (cities, 4)):
        shares = [draws.count(draw) * kinds / len(draws) for draw in set(draws)]
        assert len(shares) == kinds and 0.7 < min(shares) < max(shares) < 1.3
