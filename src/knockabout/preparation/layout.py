"""Sets a plan's creatures on its map. Unlike a file, a plan may be half finished."""

from contextlib import suppress
from dataclasses import dataclass, field

from knockabout.encounters.placement import muster, name_of, place_exactly, place_near
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.fight import Fight
from knockabout.engine.model.squares import parse_square, square_name
from knockabout.errors import InputError
from knockabout.formats.encounter import PlacedCreature
from knockabout.preparation.plans import Plan
from knockabout.preparation.remembering import remembered_stats


@dataclass
class Group:
    """One `[[creature]]` entry. It has no creatures if its stat block is at fault."""

    entry: PlacedCreature
    creatures: list[Creature] = field(default_factory=list)
    problem: str = ""

    @property
    def name(self) -> str:
        """Without the numbers that tell its creatures apart."""
        return name_of(self.entry, self.creatures[0].stats.name if self.creatures else None)


def is_placed(creature: Creature) -> bool:
    return creature.x >= 0


def lay_out(plan: Plan) -> tuple[Fight, list[Group]]:
    """As the fight would start, except that whoever cannot have its square takes the nearest."""
    spec = plan.spec
    fight = Fight(spec.edition, plan.battlemap, [])
    groups = [Group(entry) for entry in spec.creatures]
    waiting = []
    for group in groups:
        entry = group.entry
        try:
            group.creatures = muster(fight, entry, spec.monsters, remembered_stats)
        except InputError as error:
            group.problem = str(error)
        squares = list(entry.squares)
        for creature, square in zip(group.creatures, squares, strict=False):
            with suppress(InputError):
                place_exactly(fight, creature, *parse_square(square), entry.altitude_ft)
        squares += [entry.at or ""] * len(group.creatures)
        waiting += [
            (group, creature, square)
            for creature, square in zip(group.creatures, squares, strict=False)
            if not is_placed(creature)
        ]
    for group, creature, square in waiting:
        near = _on_the_map(fight, square) if square else None
        try:
            place_near(fight, creature, group.entry.model_copy(update={"at": near}))
        except InputError as error:
            group.problem = str(error)
    return fight, groups


def _on_the_map(fight: Fight, square: str) -> str:
    x, y = parse_square(square)
    return square_name(min(x, fight.map.columns - 1), min(y, fight.map.rows - 1))


def pin(plan: Plan, groups: list[Group]) -> None:
    """Writes down where everyone stands, so that moving one token never shifts another."""
    for entry, group in zip(plan.entries, groups, strict=True):
        if not group.problem:
            first, *others = [square_name(one.x, one.y) for one in group.creatures]
            entry |= {"at": first, "also_at": others}
            if not others:
                del entry["also_at"]
