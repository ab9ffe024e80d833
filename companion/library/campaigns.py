"""Campaigns at the table: their missions become games, with the player's own tile values."""

import secrets
import time
from collections.abc import Callable
from dataclasses import replace

from companion.campaign import box, variants
from companion.campaign.planning import Choice, plan
from companion.campaign.setups import setup_of, varied
from companion.campaign.standing import Standing
from companion.campaign.story import Mission, Refused, Result, Story
from companion.campaign.words import mission_name, title
from companion.library.command_queue import in_turn
from companion.library.games import Games
from companion.library.own_tiles import OwnTiles
from companion.rules import Record, Setup
from companion.rules.board import BOXED, CITIES, shipped_tiles
from companion.store import campaigns as stored

_STANDARD = {city: shipped_tiles(BOXED)["cities"][city]["name"] for city in CITIES}


class Campaigns:
    def __init__(self, games: Games) -> None:
        self._games, self._store, self.owner = games, games.store, games.owner

    @property
    def opened(self) -> int:
        return stored.opened_chapters(self._store)

    def create(self, story: Story) -> int:
        varied(Setup(story.edition), story.variants)
        return stored.create(
            self._store, replace(story, seed=secrets.randbits(48), started=time.time())
        )

    def get(self, campaign_id: int) -> Standing:
        return stored.load(self._store, campaign_id)

    @in_turn
    def change(self, campaign_id: int, edit: Callable[[Standing], Story]) -> Standing:
        """No game ends and no other change comes between the reading and the writing."""
        with self._store.transaction():
            stored.save(self._store, campaign_id, edit(self.get(campaign_id)))
            return self.get(campaign_id)

    def known_cities(self) -> dict[str, str]:
        """The names of the cities whose tiles a ledger's battle may use, by id."""
        return _STANDARD | {city.id: city.name for city in box.unsealed("city", self.opened)}

    def plan(self, standing: Standing, choice: Choice) -> Mission:
        """A ledger's city is played on its namesake's tiles, unless the player names others."""
        mission, known = plan(standing, choice, self.opened), self.known_cities()
        if choice.plays_on not in (None, *known):
            raise Refused(f"'plays_on' takes one of {', '.join(known)}.")
        if standing.story.kind != "ledger" or mission.plays_on:
            return mission
        name = standing.story.names[mission.city or ""].casefold()
        namesake = next((city for city in CITIES if known[city].casefold() == name), None)
        own_city = "city" in variants.tiles(mission.variants)
        return replace(mission, plays_on=namesake or (CITIES[0] if own_city else None))

    def setup(self, story: Story, mission: Mission) -> Setup | None:
        """None for a ledger's city whose tiles the app does not know."""
        setup = setup_of(story, mission, self.opened)
        return setup and OwnTiles(self._store).applied(setup)

    @in_turn
    def start_mission(self, campaign_id: int, choice: Choice) -> int:
        """Gives the id of the game, which is then the live one."""

        def begin(standing: Standing) -> Story:
            story, mission = standing.story, self.plan(standing, choice)
            if (setup := self.setup(story, mission)) is None:
                raise Refused(
                    f"The app does not know the tiles of {story.names[mission.city or '']}: match"
                    " its name, enter them, name a city to play on, or enter only the result."
                )
            name = f"{title(story)}: {mission_name(story, mission)}"
            game = self._games.start(Record(setup), live=False, name=name)
            return replace(story, missions=(*story.missions, replace(mission, game=game)))

        game = self.change(campaign_id, begin).story.missions[-1].game
        assert game is not None
        self._games.resume(game)  # only now that the game and its mission are both stored
        return game

    def tell_result(self, campaign_id: int, choice: Choice, result: Result) -> Standing:
        """For a battle that was fought without the app."""

        def add(standing: Standing) -> Story:
            story = standing.story
            if story.kind == "ladder":
                raise Refused("A ladder's results come from its games: play the mission.")
            mission = replace(self.plan(standing, choice), told=result)
            return replace(story, missions=(*story.missions, mission))

        return self.change(campaign_id, add)

    def correct_result(self, campaign_id: int, index: int, result: Result) -> Standing:
        def correct(standing: Standing) -> Story:
            missions = list(standing.story.missions)
            if missions[index].game:
                raise Refused("That result comes from a game: correct the game in its review.")
            missions[index] = replace(missions[index], told=result)
            return replace(standing.story, missions=tuple(missions))

        return self.change(campaign_id, correct)
