"""What one edit in the editor did to the party, so that undo and redo can cover it."""

from contextlib import suppress
from dataclasses import dataclass

from knockabout.store.damage import DamagedError
from knockabout.store.documents import Documents
from knockabout.table.records import Data

PARTY = "party"  # the kind of the documents that hold its members

PartyDocuments = dict[str, Data | None]  # by id. None for one who is not in the party


def party_documents(documents: Documents) -> PartyDocuments:
    """Less any that are damaged."""
    found: PartyDocuments = {}
    for key in documents.keys(PARTY):
        with suppress(DamagedError):
            found[key] = documents.get(PARTY, key)
    return found


@dataclass(frozen=True)
class PartyChange:
    """It holds only the members who were changed."""

    before: PartyDocuments
    after: PartyDocuments

    @classmethod
    def between(cls, before: PartyDocuments, after: PartyDocuments) -> "PartyChange | None":
        keys = [key for key in before | after if before.get(key) != after.get(key)]
        if not keys:
            return None
        return cls({key: before.get(key) for key in keys}, {key: after.get(key) for key in keys})

    def reversed(self) -> "PartyChange":
        return PartyChange(self.after, self.before)

    @property
    def leavers(self) -> set[str]:
        return {key for key, document in self.after.items() if document is None}

    def fits(self, documents: Documents) -> bool:
        """Whether nothing else has changed these members meanwhile."""
        now = party_documents(documents)
        return all(now.get(key) == document for key, document in self.before.items())

    def apply(self, documents: Documents) -> None:
        for key, document in self.after.items():
            documents.save(PARTY, key, document)
