"""Campaigns in the database: each as JSON in the column `story`, with links to its games."""

import json
from contextlib import suppress
from typing import Annotated

from pydantic import Field, TypeAdapter

from companion.campaign import ledger
from companion.campaign.box import CHAPTERS
from companion.campaign.campaign import Campaign, Result
from companion.campaign.standing import Standing, stand
from companion.rules.board import SIDE_COUNT
from companion.rules.layout import all_cities
from companion.store.database import Store
from companion.store.errors import NoSuchGame, StoreError

_CAMPAIGN = TypeAdapter(Campaign)
Chapters = Annotated[int, Field(ge=0, le=CHAPTERS, strict=True)]


class DamagedCampaign(StoreError):
    """Its JSON cannot be read. The other campaigns, and its own games, are not affected."""


def opened_chapters(store: Store) -> int:
    """How many of the box's chapters the player has said that they have opened."""
    return int(store.setting("opened-chapters", 0, Chapters))


def open_chapters(store: Store, count: int) -> None:
    store.remember("opened-chapters", count)


def create(store: Store, campaign: Campaign) -> int:
    query = "INSERT INTO campaigns VALUES (NULL, ?) RETURNING id"
    return int(store.rows(query, _CAMPAIGN.dump_json(campaign).decode())[0][0])


def save(store: Store, campaign_id: int, campaign: Campaign) -> None:
    links = [(mission.game, campaign_id) for mission in campaign.missions if mission.game]
    with store.transaction() as db:
        text = _CAMPAIGN.dump_json(campaign).decode()
        db.execute("UPDATE campaigns SET story = ? WHERE id = ?", (text, campaign_id))
        db.execute("DELETE FROM missions WHERE campaign = ?", (campaign_id,))
        db.executemany("INSERT OR IGNORE INTO missions VALUES (?, ?)", links)


def _text(store: Store, campaign_id: int) -> str:
    for (text,) in store.rows("SELECT story FROM campaigns WHERE id = ?", campaign_id):
        return str(text)
    raise NoSuchGame(f"There is no campaign {campaign_id}.")


def delete(store: Store, campaign_id: int) -> None:
    """Its games stay, as single games. A damaged campaign can be deleted too."""
    with store.transaction() as db:
        _text(store, campaign_id)
        db.execute("DELETE FROM missions WHERE campaign = ?", (campaign_id,))
        db.execute("DELETE FROM campaigns WHERE id = ?", (campaign_id,))


def _game_results(store: Store, campaign_id: int) -> dict[int, Result]:
    """By game. They come from the summaries, so that no game is replayed."""
    query = """SELECT id,
        iif(deleted, 'deleted', iif(abandoned, 'abandoned', json_extract(summary, '$.status')))
        FROM missions JOIN games ON game = id WHERE campaign = ?"""
    return dict(store.rows(query, campaign_id))


def _is_sound(campaign: Campaign) -> bool:
    """Whether every part and tile that it names exists."""
    sides = SIDE_COUNT[campaign.edition]
    return 0 <= campaign.threat <= sides and all(
        len(mission.hard) == sides
        and mission.part_ids <= campaign.names.keys()
        and mission.plays_on in (None, *all_cities())
        for mission in campaign.missions
    )


def _read(text: str, by_game: dict[int, Result]) -> Standing:
    stored = json.loads(text)
    is_ledger = stored["kind"] == "ledger"
    campaign = _CAMPAIGN.validate_python(stored | {"kind": "campaign"} if is_ledger else stored)
    results = [by_game.get(mission.game or 0, "deleted") for mission in campaign.missions]
    if is_ledger:
        matched = {name["id"]: name["part"] for name in stored["opened"] if name.get("part")}
        campaign = ledger.migrate(campaign, matched, results)
    if not _is_sound(campaign):
        raise ValueError("it names something that does not exist")
    return stand(campaign, results)


def load(store: Store, campaign_id: int) -> Standing:
    with store.transaction():
        text, by_game = _text(store, campaign_id), _game_results(store, campaign_id)
    try:
        return _read(text, by_game)
    except (ValueError, LookupError, TypeError):
        raise DamagedCampaign(f"Campaign {campaign_id} is damaged: restore a backup.") from None


def newest_first(store: Store) -> list[int]:
    return [id_ for (id_,) in store.rows("SELECT id FROM campaigns ORDER BY id DESC")]


def rival_missions(store: Store, game_id: int) -> list[int]:
    """If that game is an unfinished mission, the other games that its campaign has under way."""
    query = """SELECT other.id FROM games AS this
        JOIN missions AS own ON own.game = this.id
        JOIN missions AS fellow ON fellow.campaign = own.campaign AND fellow.game != own.game
        JOIN games AS other ON other.id = fellow.game
        WHERE this.id = ? AND NOT (other.deleted OR other.abandoned)
        AND json_extract(this.summary, '$.status') = 'playing'
        AND json_extract(other.summary, '$.status') = 'playing'"""
    return [id_ for (id_,) in store.rows(query, game_id)]


def stand_ins(store: Store) -> dict[tuple[int, str], str]:
    """The names of players' own cities, by each game and the city whose tiles it borrowed."""
    found, cities = {}, all_cities()
    for campaign_id in newest_first(store):
        with suppress(DamagedCampaign):  # the list of campaigns says so
            campaign = load(store, campaign_id).campaign
            for mission in campaign.missions:
                if mission.game and mission.city and mission.plays_on:
                    name = campaign.names[mission.city]
                    if name.casefold() != cities[mission.plays_on]["name"].casefold():
                        found[mission.game, mission.plays_on] = name
    return found
