"""A campaign: one SQLite file with its fights, its pictures and what has been prepared."""

import json
from contextlib import suppress
from hashlib import sha256
from typing import Any

from knockabout.encounters.loading import Encounter
from knockabout.errors import InputError
from knockabout.store.damage import DamagedError
from knockabout.store.documents import Documents
from knockabout.store.file import CampaignFile
from knockabout.store.journal import FightSummary, SavedFight
from knockabout.store.preferences import kept_preferences
from knockabout.store.receipts import Receipts
from knockabout.table.table import opening_step


class NoSuchFightError(InputError):
    pass


class Campaign(CampaignFile):
    """Its records are read and written only within a transaction."""

    @property
    def documents(self) -> Documents:
        return Documents(self._database)

    @property
    def receipts(self) -> Receipts:
        return Receipts(self._database)

    def start_fight(
        self,
        encounter: Encounter,
        mapless: bool = False,
        picture: str | None = None,
        simulated: bool = False,
    ) -> SavedFight:
        """Adds a fight and puts it on the table. No other fight changes."""
        added = self._database.execute(
            "INSERT INTO fights (name, origin, picture, preferences) "
            # A repair may have dropped the picture that a prepared encounter names.
            "VALUES (?, ?, (SELECT digest FROM pictures WHERE digest = ?), '{}')",
            (encounter.spec.name, _origin(encounter, mapless), picture),
        )
        fight = self.fight(added.lastrowid or 0)
        fight.set_preferences(kept_preferences(self.documents, encounter))
        fight.append(opening_step(encounter, mapless, simulated))
        self.put_on_table(fight)
        return fight

    def fight(self, fight_id: int) -> SavedFight:
        known = 0 < fight_id < 2**63 and self._one("SELECT id FROM fights WHERE id = ?", fight_id)
        if not known:
            raise NoSuchFightError(f"this campaign has no fight {fight_id}")
        return SavedFight(self._database, fight_id)

    def fights(self) -> list[FightSummary]:
        """A summary of each, the last played first."""
        rows = self._database.execute("SELECT id FROM fights ORDER BY played_at DESC, id DESC")
        return [SavedFight(self._database, fight_id).summary() for (fight_id,) in rows.fetchall()]

    def unfinished(self, encounter: Encounter, mapless: bool = False) -> SavedFight | None:
        """The newest fight that began as this very encounter, unless it is over or damaged."""
        newest = self._one(
            "SELECT max(id) FROM fights WHERE origin = ?", _origin(encounter, mapless)
        )
        fight = self.fight(newest) if newest else None
        with suppress(DamagedError):
            return fight if fight and not fight.head().saved.state["over"] else None
        return None

    def delete_fight(self, fight: SavedFight) -> None:
        self._database.execute("DELETE FROM fights WHERE id = ?", (fight.id,))
        self._database.execute("DELETE FROM setups WHERE digest NOT IN (SELECT setup FROM steps)")

    def on_table(self) -> SavedFight | None:
        """The fight that the GM last opened, which is the one that the players see."""
        with suppress(DamagedError):
            noted = self.documents.get("table", "fight")
            if fight_id := self._one("SELECT id FROM fights WHERE id = ?", noted):
                return self.fight(fight_id)
        return None

    def put_on_table(self, fight: SavedFight) -> None:
        self.documents.save("table", "fight", fight.id)

    def save_picture(self, media_type: str, content: bytes) -> str:
        digest = sha256(content).hexdigest()
        row = (digest, media_type, content)
        self._database.execute(
            "INSERT INTO pictures VALUES (?, ?, ?) ON CONFLICT DO UPDATE "
            "SET content = excluded.content WHERE content != excluded.content",  # if damaged
            row,
        )
        return digest

    def picture(self, digest: str) -> tuple[str, bytes] | None:
        """Its media type and its content."""
        query = "SELECT media_type, content FROM pictures WHERE digest = ?"
        found: tuple[str, bytes] | None = self._database.execute(query, (digest,)).fetchone()
        return found

    def delete_pictures(self, apart_from: list[str]) -> None:
        """Those of fights are kept too."""
        self._database.execute(
            "DELETE FROM pictures WHERE digest NOT IN (SELECT value FROM json_each(?)) "
            "AND digest NOT IN (SELECT picture FROM fights WHERE picture IS NOT NULL)",
            (json.dumps(apart_from),),
        )

    def _one(self, query: str, *values: object) -> Any:
        row = self._database.execute(query, values).fetchone()
        return row[0] if row else None


def _origin(encounter: Encounter, mapless: bool) -> str:
    return sha256(json.dumps([encounter.spec.to_data(), mapless]).encode()).hexdigest()
