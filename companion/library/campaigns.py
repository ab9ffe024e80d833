"""Campaigns at the table: their missions become games, with the player's own tile values."""

import secrets
import time
from collections.abc import Callable
from dataclasses import replace

from companion.campaign.campaign import Campaign, Mission, Refused, Result
from companion.campaign.planning import Choice, plan, with_mission
from companion.campaign.setups import setup_of, with_variants
from companion.campaign.standing import Standing
from companion.campaign.words import mission_name, title
from companion.library.command_queue import in_turn
from companion.library.games import Games
from companion.library.own_tiles import OwnTiles
from companion.rules import Record, Setup
from companion.store import campaigns as stored


class Campaigns:
    def __init__(self, games: Games) -> None:
        self._games, self._store, self.queue = games, games.store, games.queue

    @property
    def opened(self) -> int:
        return stored.opened_chapters(self._store)

    def create(self, campaign: Campaign) -> int:
        with_variants(
            Setup(campaign.edition), campaign.variants
        )  # refuses lines that cannot be read
        return stored.create(
            self._store, replace(campaign, seed=secrets.randbits(48), started=time.time())
        )

    def get(self, campaign_id: int) -> Standing:
        return stored.load(self._store, campaign_id)

    @in_turn
    def change(self, campaign_id: int, edit: Callable[[Standing], Campaign]) -> Standing:
        """No game ends and no other change comes between the reading and the writing."""
        with self._store.transaction():
            stored.save(self._store, campaign_id, edit(self.get(campaign_id)))
            self._store.once_stored(self.queue.announce)  # a game may have left the campaign
            return self.get(campaign_id)

    @in_turn
    def delete(self, campaign_id: int) -> None:
        stored.delete(self._store, campaign_id)
        self.queue.announce()

    def setup(self, campaign: Campaign, mission: Mission) -> Setup | None:
        """None if the app does not know the city's tiles."""
        setup = setup_of(campaign, mission)
        return OwnTiles(self._store).applied(setup) if setup else None

    @in_turn
    def start_mission(self, campaign_id: int, choice: Choice) -> int:
        """Gives the id of the game, which is then the live one."""

        def begin(standing: Standing) -> Campaign:
            campaign, mission = standing.campaign, plan(standing, choice, self.opened)
            if (setup := self.setup(campaign, mission)) is None:
                raise Refused(
                    f"The app does not know the tiles of {campaign.names[mission.city or '']}: "
                    "enter them, name a city to play on, or enter only the result."
                )
            name = f"{title(campaign)}: {mission_name(campaign, mission)}"
            game = self._games.start(Record(setup), live=False, name=name)
            return with_mission(campaign, replace(mission, game=game))

        game = self.change(campaign_id, begin).campaign.missions[-1].game
        assert game is not None
        self._games.resume(game)  # only now that the game and its mission are both stored
        return game

    def tell_result(self, campaign_id: int, choice: Choice, result: Result) -> Standing:
        """Enters a battle that was fought without the app."""

        def add(standing: Standing) -> Campaign:
            campaign = standing.campaign
            if campaign.kind == "ladder":
                raise Refused("A ladder's results come from its games: play the mission.")
            mission = plan(standing, choice, self.opened)
            setup_of(campaign, mission)  # refuses variants that a second chance could not take over
            return with_mission(campaign, replace(mission, told=result))

        return self.change(campaign_id, add)
