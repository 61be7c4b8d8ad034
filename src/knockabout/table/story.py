"""A fight's story, as Markdown."""

import re

from knockabout.engine.model.conditions import GONE
from knockabout.table.gm_view import fate_of
from knockabout.table.records import Journal
from knockabout.table.saving import load_table

_MARKUP = re.compile(r"[\\`*_{}\[\]<>#!|~&$]|^[-+=]|(?<=^[0-9])[.)]|:(?=//)")


def story(journal: Journal, with_secrets: bool) -> str:
    """Without secrets it holds only what the players were told, and can be given to them."""
    state = load_table(journal.head().saved)
    parts = [f"# {_plain(state.encounter.spec.name) if with_secrets else 'The fight'}"]
    for lines in reversed(list(journal.lineage())):
        paragraph: list[str] = []
        for line in lines:
            text = line.text if with_secrets else line.for_the_players
            if line.starts_round and text:
                parts += [" ".join(paragraph), f"## Round {line.starts_round}"]
                paragraph = []
            elif text:
                paragraph.append(_plain(text) if line.kind == "story" else f"*{_plain(text)}*")
        parts.append(" ".join(paragraph))
    if with_secrets:
        rows = []
        for creature in state.fight.creatures:
            ending = fate_of(state, creature) or [f"{creature.hp} of {creature.max_hp} HP"]
            ending += ["out of the fight"] if creature.conditions & GONE else []
            rows.append(f"- {_plain(creature.name)}: {_plain(', '.join(ending))}")
        parts += ["## At the end", "\n".join(rows)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _plain(text: str) -> str:
    """Escaped, so that a name is never a tag, a link or a heading."""
    escaped = _MARKUP.sub(lambda sign: "\\" + sign[0], " ".join(text.split()))
    return escaped.replace("\\<", "&lt;").replace("\\>", "&gt;")
