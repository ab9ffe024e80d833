"""Joining the boxed campaign with any real history, and changing that history at random."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from companion.campaign import dealing
from companion.campaign.box import CHAPTERS, SEALED
from companion.campaign.campaign import Campaign, DealtSet, Refused
from companion.campaign.editing import edit, effects
from companion.campaign.planning import Choice, plan, with_mission
from companion.campaign.standing import stand
from companion.campaign.teams import bench
from tests.rules.sweeps import SCALE


def parts(pile, chapter):
    return [p.id for p in SEALED.values() if (p.pile, p.chapter) == (pile, chapter)]


def real_history(rng):
    """A campaign as it is played from the box, without the app: a choice and a result a game."""
    saved, kept = [], []
    for chapter in (1, 2, 3):
        piles = [rng.sample(parts(pile, chapter), 2) for pile in dealing.PILES]
        rested = rng.sample(kept, len(kept))
        for taken in map(DealtSet, *piles):
            allies = tuple(rested.pop() for _ in range(chapter - 1))
            for _ in range(2):
                result = rng.choice(["won", "lost"])
                yield Choice(sets=(taken,), allies=allies, threat=rng.randint(0, 4)), result
                if result == "won":
                    saved.append(taken.city)
                    break
            kept.append(taken.character)
    for city in rng.sample(saved, len(saved)):
        result = rng.choice(["won", "lost", "lost"])
        yield Choice(city=city, allies=tuple(rng.sample(kept, 3)), threat=rng.randint(0, 4)), result
        if result == "won":
            return


def entered(standing, choice, result):
    mission = replace(plan(standing, choice, CHAPTERS), told=result)
    return standing.with_campaign(with_mission(standing.campaign, mission))


def joined(seed, history):
    standing = stand(Campaign("campaign", seed=seed), [])
    for choice, result in history:
        standing = entered(standing, choice, result)
    return standing


def as_entered(m):
    return Choice(*m.place, m.city, threat=m.threat, allies=m.allies, sets=m.dealt or None), m.told


def afresh(standing):
    """A new campaign, into which each of these missions is entered unless it is refused."""
    fresh = joined(standing.campaign.seed, [])
    newest_first = standing.campaign.missions[::-1]
    for mission in sorted(newest_first, key=lambda mission: mission.place):
        if mission.told != "deleted":
            with suppress(Refused):
                fresh = entered(fresh, *as_entered(mission))
    return fresh


def all_that_is_shown(standing):
    campaign, fought, turn = standing.campaign, standing.fought, standing.turn
    games = [(m.place, m.city, m.taken, m.allies, m.hard, m.damaged, won) for m, won in fought]
    facts = [games, standing.score, standing.cities, standing.characters, standing.status, turn]
    if turn:
        facts += [bench(fought, turn), dealing.unplayed(campaign, fought, turn.stage, CHAPTERS)]
        facts += [dealing.deal(campaign, fought, turn.stage, CHAPTERS)]
    return facts


def check_the_rules(standing):
    """The box's rules, written out apart from the app's."""
    missions = [mission for mission, _ in standing.fought]
    battles = {m.stage: m for m in missions if m.stage < 7}
    played = [id_ for battle in battles.values() for id_ in battle.taken.ids]
    assert len(set(played)) == len(played)
    for mission in missions:
        chapter = (mission.stage + 1) // 2
        kept = {b.taken.character for b in battles.values() if b.stage <= 2 * (chapter - 1)}
        assert len(set(mission.allies) & kept) == len(mission.allies) == chapter - 1
        if battle := battles.get(mission.stage):
            assert (mission.taken, set(mission.allies)) == (battle.taken, set(battle.allies))
            assert {SEALED[id_].chapter for id_ in mission.taken.ids} == {chapter}
        if mission.stage % 2 == 0:
            assert set(mission.allies).isdisjoint(battles[mission.stage - 1].allies)
    assert standing.score == sum(m.threat if won else -1 for m, won in standing.fought)


def random_change(rng, standing, mission):
    """It may well break a rule."""
    kind = rng.choice(["result", "result", "set", "set", "team", "threat", "city"])
    if kind == "set" and mission.taken:
        pile = rng.choice(dealing.PILES)
        other = rng.choice(parts(pile, (mission.stage + 1) // 2))
        return Choice(sets=(replace(mission.taken, **{pile: other}),)), None
    if kind == "team":
        met = standing.characters
        return Choice(allies=tuple(rng.sample(met, min(len(met), len(mission.allies))))), None
    if kind == "threat":
        return Choice(threat=rng.randint(0, 4)), None
    if kind == "city" and standing.cities:
        return Choice(city=rng.choice(list(standing.cities))), None
    return Choice(), rng.choice(["won", "won", "lost", "lost", "deleted"])


def test_any_real_history_can_be_entered_with_only_what_was_played():
    for seed in range(40):
        history = list(real_history(Random(seed)))
        standing = joined(seed, history)
        assert len(standing.fought) == len(history)
        assert standing.score == sum(c.threat if r == "won" else -1 for c, r in history)
        assert standing.status == history[-1][1]


@pytest.mark.slow
def test_after_any_edits_the_standing_is_that_of_entering_the_result_afresh():
    faults = returns = 0
    for seed in range(50 * SCALE):
        rng = Random(seed)
        history = list(real_history(rng))
        now = joined(seed, history[: rng.randint(2, len(history))])
        changed = []  # each mission as it was, so that the player can change it back
        for _ in range(20):
            if now.turn and rng.random() < 0.25:
                now = entered(now, Choice(), rng.choice(["won", "lost"]))
            if changed and rng.random() < 0.4:
                index, (choice, result) = changed.pop()
            else:
                index = rng.randrange(len(now.campaign.missions))
                choice, result = random_change(rng, now, now.campaign.missions[index])
                changed.append((index, as_entered(now.campaign.missions[index])))
            try:
                then = now.with_campaign(edit(now, index, choice, result, CHAPTERS))
            except Refused:
                continue
            check_the_rules(then)
            assert all_that_is_shown(then) == all_that_is_shown(afresh(then))
            if (now.score, now.cities, now.turn) != (then.score, then.cities, then.turn):
                assert effects(now, then)
            faults += any(then.fault_of(then.campaign.missions[i]) for i in then.set_aside)
            returns += any(index in then.counted for index in now.set_aside)
            now = then
    assert min(faults, returns) > 20


HAVANA = DealtSet("havana", "evacuation", "harper-shot")
RIO = DealtSet("rio", "satellites", "moss-raise")


def test_a_set_that_the_app_turned_down_can_still_be_played():
    standing = joined(1, [(Choice(), "won")])
    turned_down = standing.campaign.missions[0].turned_down
    offered = dealing.deal(standing.campaign, standing.fought, 2, CHAPTERS)
    assert all(set(turned_down.ids).isdisjoint(one.ids) for one in offered)
    assert entered(standing, Choice(sets=(turned_down,)), "won").turn.stage == 3


@pytest.mark.parametrize(
    ("choice", "why"),
    [
        (Choice(sets=(replace(RIO, scenario="evacuation"),)), "already played in battle 1"),
        (Choice(sets=(replace(RIO, city="seoul"),)), "not a part of chapter 1"),
        (Choice(sets=(replace(RIO, city="storm"),)), "A set's city must be"),
        (Choice(sets=(RIO,), allies=("harper-shot",)), "No character comes back"),
    ],
)
def test_a_battle_that_breaks_a_rule_is_refused_with_the_rule(choice, why):
    with pytest.raises(Refused, match=why):
        entered(joined(1, [(Choice(sets=(HAVANA,)), "won")]), choice, "won")


def test_changing_a_battles_set_changes_its_second_chance_too():
    now = joined(1, [(Choice(sets=(HAVANA,)), "lost"), (Choice(), "won")])
    then = now.with_campaign(edit(now, 0, Choice(sets=(RIO,)), None, CHAPTERS))
    assert (then.cities, then.characters) == ({RIO.city: "saved"}, [RIO.character])
