"""Keeps a campaign whole without the library."""

from contextlib import suppress
from dataclasses import replace

from knockabout.encounters.carrying import carry_monsters, own_monster_of, standalone
from knockabout.errors import InputError
from knockabout.formats.base import validated
from knockabout.formats.encounter import EncounterSpec
from knockabout.preparation.copies import Copies
from knockabout.preparation.own_content import with_own_content
from knockabout.preparation.party import Party
from knockabout.preparation.plans import SavedPlan
from knockabout.store.campaign import Campaign
from knockabout.store.damage import DamagedError
from knockabout.table.records import Data


def keep_monsters(campaign: Campaign) -> None:
    """Leaves the campaign with an up-to-date copy of each library monster that it uses."""
    _settle_sheets(Party(campaign))
    copies = Copies(campaign)
    used = {key for saved in SavedPlan.every(campaign) for key in saved.settle_monsters()}
    copies.drop(apart_from=used)
    copies.bring_up_to_date()


def keep_own_content(campaign: Campaign) -> None:
    """The same for each spell, feat and item of the GM's own."""
    party = Party(campaign)
    for member in list(party.members.values()):
        if (sheet := with_own_content(member.sheet, member.edition or 2014)) != member.sheet:
            member.sheet = sheet
            with suppress(InputError):  # the editor shows it beside the PC
                member.measure(member.edition or 2014)
            party.save(member)
    for saved in SavedPlan.every(campaign):
        with suppress(DamagedError):
            saved.keep_own_content()


def monsters_not_in_library(campaign: Campaign) -> dict[str, Data]:
    """The stat blocks that prepared encounters use and only the campaign has, by their keys."""
    keys: set[str] = set()
    for saved in SavedPlan.every(campaign):
        with suppress(DamagedError):
            keys.update(saved.load().copies.values())
    copies = Copies(campaign)
    return {key: copy.spec for key in sorted(keys) if not (copy := copies[key]).in_library()}


def _settle_sheets(party: Party) -> None:
    """In a campaign of version 1, a PC's sheet may only name the monster that it builds on."""
    for member in list(party.members.values()):
        if own_monster_of(member.sheet):
            with suppress(InputError):  # the editor shows it beside the PC
                sheet = dict(member.sheet)
                alone = {"creature": [sheet]}
                carry_monsters(alone)
                party.save(
                    replace(member, sheet=standalone(sheet, validated(EncounterSpec, alone)))
                )
