"""All that the GM sees of a fight, apart from what `choices` gives for one creature."""

from itertools import chain, islice

from knockabout.engine.grid.areas import blast_of
from knockabout.engine.health.dying import FAILURES, SUCCESSES
from knockabout.engine.kernel.oracle import YES_OR_NO
from knockabout.engine.model import conditions as c
from knockabout.engine.model.active_status import ActiveStatus
from knockabout.engine.model.creature import DYING, Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.stat_block import NOBODY
from knockabout.engine.model.terms import ABILITY_NAMES
from knockabout.table import messages, questions
from knockabout.table.map_view import map_view, zone_views
from knockabout.table.player_view import token
from knockabout.table.records import Data, Journal, Pending, Question
from knockabout.table.reminders import reminders
from knockabout.table.saving import load_table
from knockabout.table.secrets import HIDDEN, UNMET, Secrets
from knockabout.table.state import PLAIN_TO_SEE, TableState
from knockabout.table.table import is_replaying

NARRATION_STEPS = 40
_TELLING = PLAIN_TO_SEE | c.BLINDED | c.CHARMED | c.FRIGHTENED | c.INVISIBLE | c.POISONED


def gm_view(journal: Journal) -> Data:
    pending, head, preferences = journal.pending(), journal.head(), journal.preferences()
    draft = pending.draft if pending else None
    moment = draft or head.saved
    board = load_table(moment)
    fight, rules = board.fight, board.encounter.rules.all
    in_order = [fight.creatures[index] for index in fight.order]
    in_order += [creature for creature in fight.creatures if creature not in in_order]
    steps = chain([draft.lines] if draft else [], journal.lineage())
    secrets = Secrets(board, preferences)
    names = secrets.names()
    replaying = is_replaying(journal)
    blow = (pending.command.type if pending else head.command["type"]) in ("use", "improvise")
    return {
        "name": board.encounter.spec.name,
        "edition": fight.edition,
        "rules": [rule.title for rule in rules],
        "round": fight.round,
        "hours": fight.hours,
        "over": fight.over,
        "current": fight.current.id if fight.current else None,
        "map": None if board.mapless else map_view(fight.map),
        "zones": zone_views(fight),
        "creatures": [
            _creature(board, one, _to_the_players(secrets, one, names)) for one in in_order
        ],
        "players_see_it": secrets.shown,
        "replaying": replaying,
        "reminders": [] if pending or replaying else reminders(board),
        "paths": moment.paths,
        "prompt": _prompt(board, pending, preferences.app_rolls_for) if pending else None,
        "narration": [
            [line.model_dump(exclude={"told_as"}) for line in lines]
            for lines in islice(filter(None, steps), NARRATION_STEPS)
        ][::-1],
        "rulings": _rulings(board),
        "can_undo": bool(pending) or journal.can_undo(),
        "can_redo": not pending and journal.can_redo(),
        "can_redirect": blow and moment.pushed and not board.mapless,
        "preferences": preferences.model_dump(),
    }


def _creature(board: TableState, creature: Creature, to_the_players: Data) -> Data:
    fight, alias = board.fight, to_the_players["name"]
    # The players will call it by that name.
    goes_by = [] if alias == creature.name or to_the_players["concealment"] else [f"as {alias}"]
    return token(fight, creature, board.mapless) | {
        "hp": creature.hp,
        "max_hp": creature.max_hp,
        "temp_hp": creature.temp_hp,
        "ac": creature.stats.ac,
        "life": creature.life,
        "initiative": creature.initiative if creature.index in fight.order else None,
        "hidden": creature.hidden,
        "concealed": bool(to_the_players["concealment"]),
        "players": to_the_players,
        "exhaustion": creature.exhaustion,
        "concentrating": creature.concentrating,
        "badges": _badges(creature) + goes_by,
        "conditions": [
            *({"name": name, "detail": ""} for name in c.names_of(creature.flags & c.PRONE)),
            *({"name": one.name, "detail": _detail(fight, one)} for one in creature.statuses),
        ],
        "fate": ", ".join(fate_of(board, creature)),
    }


def _to_the_players(secrets: Secrets, creature: Creature, names: dict[str, str]) -> Data:
    disguise = secrets.disguise(creature)
    return {
        "concealment": secrets.concealment(creature),
        "can_reveal": secrets.concealment(creature) in (HIDDEN, UNMET),
        "name": names.get(creature.id) or disguise.name or creature.name,
        "allegiance": secrets.allegiance(creature),
        "known_as": disguise.name,
        "seems": disguise.allegiance or "",
    }


def _badges(creature: Creature) -> list[str]:
    """A condition says more than its cause does: "paralyzed", and not "hold person"."""
    badges = []
    for effect in creature.statuses:
        conditions = c.names_of(effect.conditions & _TELLING)
        named = effect.status.title if effect.status.plain else effect.name
        badges += conditions if conditions and not effect.status.plain else [named]
    badges += c.names_of(creature.flags & (c.PRONE | c.FALLING))
    if creature.flags & c.CLINGING:
        badges.append("climbing")
    if creature.concentrating:
        badges.append("concentrating")
    return list(dict.fromkeys(badges))


def fate_of(board: TableState, creature: Creature) -> list[str]:
    if not creature.conditions & c.DOWN:
        return []
    if creature.pc and creature.life == DYING:
        return [f"dying: {creature.count(SUCCESSES)} saved, {creature.count(FAILURES)} failed"]
    rules = board.encounter.rules.all
    return [line for rule in rules for line in rule.secrets(board.fight, creature)] or [
        creature.life
    ]


def _detail(fight: Fight, effect: ActiveStatus) -> str:
    parts = [name for name in c.names_of(effect.conditions & ~c.CLINGING) if name != effect.name]
    if effect.status.title.casefold() not in ("", effect.name.casefold()):
        parts.append(effect.status.title)
    if effect.source != NOBODY:
        parts.append(f"by {fight.creatures[effect.source]}")
    if effect.clock != NOBODY and effect.turns > 2:
        parts.append(f"{effect.turns} rounds left")
    elif effect.clock != NOBODY:
        under_way = effect.at_end and fight.current is fight.creatures[effect.clock]
        turn = ("present turn", "next turn", "second turn")[effect.turns - under_way]
        moment = "ends" if effect.at_end else "starts"
        parts.append(f"until {fight.creatures[effect.clock]}'s {turn} {moment}")
    if effect.save_dc:
        parts.append(f"{ABILITY_NAMES[effect.save_ability]} save, DC {effect.save_dc}, ends it")
    if effect.escape_dc > 0:
        parts.append(f"escape DC {effect.escape_dc}")
    return ", ".join(parts)


def _rulings(board: TableState) -> list[Data]:
    """Fight-wide things to do, once there are bodies to do them to."""
    bodies = [one for one in board.fight.creatures if one.conditions & c.NO_OBSTACLE == c.DOWN]
    rulings = [
        {"key": ruling.key, "title": ruling.title}
        for rule in board.encounter.rules.all
        for ruling in rule.rulings()
        if bodies
    ]
    if any(body.pc and body.life == DYING for body in bodies):
        rulings.insert(0, {"key": "death-saves", "title": "Finish the death saves"})
    return rulings


def _prompt(board: TableState, pending: Pending, app_rolls_for: list[str]) -> Data:
    command, fight = pending.command, board.fight
    area = []
    if isinstance(command, messages.Use) and not board.mapless:
        user = fight.creature(command.actor)
        action = user.stats.action(command.action)
        if action.area is not None:
            area = sorted(blast_of(fight, user, action, command.aim or (user.x, user.y)).squares)
    return {
        "command": command.model_dump(exclude={"attack", "creature"}),
        "has_begun": pending.has_begun,
        "has_narration": bool(pending.draft and pending.draft.lines),
        "can_go_back": any(answer.by == "gm" for answer in pending.answers.values()),
        "app_rolls": fight.creature(pending.questions[0].who).side in app_rolls_for,
        "questions": [_question(question) for question in pending.questions],
        "ahead": [_question(question) for question in pending.ahead],
        "area": area,
        "waiting": len(pending.waiting),
    }


def _question(question: Question) -> Data:
    view = question.model_dump(include={"id", "who", "kind", "text", "edge", "options", "secret"})
    if question.kind == "choice":
        is_reaction = question.key.startswith("reaction.") and tuple(question.options) == YES_OR_NO
        return view | {"can_remember": is_reaction, "takes_feet": question.takes_feet}
    lowest, highest = questions.span(question)
    rulings = [
        {"key": name, "title": questions.ruling_title(question, name)} for name in question.rulings
    ]
    dice = questions.notation(question)
    return view | {"dice": dice, "lowest": lowest, "highest": highest, "rulings": rulings}
