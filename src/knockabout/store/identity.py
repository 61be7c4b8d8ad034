"""Telling one campaign from another, and from itself as it was before a restore."""

from contextlib import suppress
from hashlib import sha256
from uuid import uuid4

from knockabout.store.campaign import Campaign
from knockabout.store.damage import DamagedError

_MARK = ("campaign", "mark")


def give_identity(campaign: Campaign) -> None:
    """Sets it apart from any that was at the same path before. Call it within a transaction."""
    if not campaign.documents.revision(*_MARK):
        campaign.documents.save(*_MARK, uuid4().hex)


def identity_of(campaign: Campaign) -> str:
    """It outlasts a restart. A copy differs by its path, and a restore raises every revision."""
    mark = None
    with suppress(DamagedError):
        mark = campaign.documents.get(*_MARK)
    parts = (campaign.path.absolute(), mark, campaign.documents.revision(*_MARK))
    return sha256(repr(parts).encode()).hexdigest()[:32]
