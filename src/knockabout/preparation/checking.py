"""What a backup and a restore need from those who know what the campaign's documents mean."""

from contextlib import suppress

from knockabout.errors import InputError
from knockabout.preparation.own_monsters import keep_monsters, keep_own_content
from knockabout.preparation.party import Party
from knockabout.preparation.plans import SavedPlan
from knockabout.store.campaign import Campaign
from knockabout.store.damage import DamagedError


def make_whole(campaign: Campaign) -> None:
    """Copies in what it uses of the library, unless the file is damaged or cannot be written."""
    with suppress(InputError), campaign.transaction():
        keep_monsters(campaign)
        keep_own_content(campaign)


def damaged_documents(campaign: Campaign) -> list[str]:
    """A sentence for each PC and prepared encounter that cannot be read."""
    with campaign.transaction(writing=False):
        names = [f'The PC "{key}"' for key in Party(campaign).damaged]
        for plan in SavedPlan.every(campaign):
            try:
                plan.load()
            except DamagedError:
                names.append(f"Encounter {plan.id}")
    return [f"{name} is damaged, and can only be deleted." for name in names]
