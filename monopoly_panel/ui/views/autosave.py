"""Keeps a visitor's game, for a served table that is made of views."""

from monopoly_panel.models.drivers.offline import OfflineDriver
from monopoly_panel.storage.library import Library
from monopoly_panel.ui.hosting.page import Page
from monopoly_panel.ui.hosting.served import server_hub


async def keep_game(driver: OfflineDriver, page: Page, secret: str) -> None:
    """Save the game as this browser's, and go on with their last one. Raises RefusalError."""
    from monopoly_panel.people import Device  # noqa: PLC0415 - only a server needs it

    hub = await server_hub()
    page.person = Device(hub, secret, page.client).person
    driver.visitor = page.visitor
    driver.save_in(Library(page.person, page.client, hub.database))
    if driver.earlier_game:
        await driver.continue_earlier_game(if_alike=True)
    driver.begin()
