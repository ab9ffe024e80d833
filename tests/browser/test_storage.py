"""The pages lose nothing: missing games are offered, notes stay, and the player clears the rest."""

from contextlib import closing

from playwright.sync_api import expect

from companion.rules import parse_record
from companion.store.database import Store
from companion.store.folder import DATABASE
from companion.table.table import Table
from companion.web.app import serving
from tests.browser.pages import go, inspect, press
from tests.store.support import FORMATS, running
from tests.support import ROUND, begin, call, opening


def test_lost_games_are_offered_on_any_page_and_settings_clears_a_film(phone, tmp_path):
    with running(tmp_path) as client:
        for name in ("Monday", "Tuesday"):
            begin(client, ROUND, name=name)
    (tmp_path / DATABASE).unlink()
    (tmp_path / "films").mkdir()
    (film := tmp_path / "films" / "old.mp4").write_bytes(bytes(2_500_000))
    with (
        closing(Store(tmp_path)) as store,
        Table(store, None, None) as table,
        serving(table, 0) as (port, _),
    ):
        table.games.start(parse_record(opening(1)))
        phone.goto(f"http://127.0.0.1:{port}/")
        expect(phone.get_by_text("the backups hold 2 games")).to_be_visible()
        inspect(phone, "missing-games")
        go(phone, "games")
        press(phone, "Bring them back")
        expect(phone.get_by_role("link", name="Tuesday")).to_be_visible()
        expect(phone.locator(".storage-warning")).to_have_count(0)

        phone.get_by_label("Choose files").set_input_files(FORMATS / "2" / "backup.zip")
        expect(phone.get_by_text("That is a backup")).to_be_in_viewport()
        inspect(phone, "dropped-backup")
        phone.get_by_role("link", name="Settings").tap()
        phone.locator("summary", has_text="backups").tap()
        expect(phone.get_by_role("listitem").filter(has_text="Films whose")).to_contain_text(
            "2.5 MB"
        )
        inspect(phone, "storage")
        press(phone, "Clear: Films whose game is gone")
        press(phone, "Clear")
        expect(phone.get_by_text("Films whose game is gone")).to_have_count(0)
        assert not film.exists()


def test_notes_outlast_another_screens_name_and_a_variation(page, site):
    game_id = site.games.start(parse_record(opening(2)))
    page.goto(f"{site.url}#review/{game_id}")
    page.get_by_label("Name", exact=True).fill("Monday")
    call(site, f"games/{game_id}", {"notes": "From the phone"}, "PATCH")
    press(page, "Save the name and notes")
    expect(page.locator("#notice")).to_have_text("Saved.")
    label = site.games.store.label(game_id)
    assert (label.name, label.notes) == ("Monday", "From the phone")

    page.get_by_label("Notes").fill("Not saved yet")
    press(page, "Try a variation")
    press(page, "Back to the game")
    expect(page.get_by_label("Notes")).to_have_value("Not saved yet")
