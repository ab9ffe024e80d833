"""Campaigns in the database: each one's story as JSON, and the games that it rests on."""

from contextlib import suppress
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from companion.campaign.box import CHAPTERS
from companion.campaign.standing import Standing, stand
from companion.campaign.story import Result, Story
from companion.rules.layout import all_cities
from companion.store.database import NoSuchGame, Store, StoreError

_STORY = TypeAdapter(Story)
Chapters = Annotated[int, Field(ge=0, le=CHAPTERS, strict=True)]


def opened_chapters(store: Store) -> int:
    """How many of the box's chapters the player has said that they have opened."""
    return int(store.setting("opened-chapters", 0, Chapters))


def open_chapters(store: Store, count: int) -> None:
    store.remember("opened-chapters", count)


def create(store: Store, story: Story) -> int:
    query = "INSERT INTO campaigns VALUES (NULL, ?) RETURNING id"
    return int(store.rows(query, _STORY.dump_json(story).decode())[0][0])


def save(store: Store, campaign_id: int, story: Story) -> None:
    links = [(mission.game, campaign_id) for mission in story.missions if mission.game]
    with store.transaction() as db:
        text = _STORY.dump_json(story).decode()
        db.execute("UPDATE campaigns SET story = ? WHERE id = ?", (text, campaign_id))
        db.executemany("INSERT OR IGNORE INTO missions VALUES (?, ?)", links)


def _results(store: Store, campaign_id: int) -> dict[int, Result]:
    """By game. They come from the summaries, so that no game is replayed."""
    query = """SELECT id,
        iif(deleted, 'deleted', iif(abandoned, 'abandoned', json_extract(summary, '$.status')))
        FROM missions JOIN games ON game = id WHERE campaign = ?"""
    return dict(store.rows(query, campaign_id))


def load(store: Store, campaign_id: int) -> Standing:
    with store.transaction():
        found = store.rows("SELECT story FROM campaigns WHERE id = ?", campaign_id)
        results = _results(store, campaign_id)
    if not found:
        raise NoSuchGame(f"There is no campaign {campaign_id}.")
    try:
        story = _STORY.validate_json(found[0][0])
    except ValidationError:
        raise StoreError(f"Campaign {campaign_id} is damaged: restore a backup.") from None
    return stand(story, [m.told or results.get(m.game or 0, "deleted") for m in story.missions])


def newest_first(store: Store) -> list[int]:
    return [id_ for (id_,) in store.rows("SELECT id FROM campaigns ORDER BY id DESC")]


def stand_ins(store: Store) -> dict[tuple[int, str], str]:
    """The names of ledgers' own cities, by each game and the city whose tiles it borrowed."""
    found, cities = {}, all_cities()
    for campaign_id in newest_first(store):
        with suppress(StoreError):  # a damaged one says so on its own page
            story = load(store, campaign_id).story
            for mission in story.missions:
                if mission.game and mission.city and (tiles := mission.plays_on):
                    name = story.names[mission.city]
                    namesake = name.casefold() == cities[tiles]["name"].casefold()
                    if not namesake and story.real.get(mission.city) != tiles:
                        found[mission.game, tiles] = name
    return found
