"""A GM at `api.table`, whose every command is also undone and redone.

The table loads the fight from its save for each command, so each step is a reload as well.
Ilse is level 9, with +8 to hit, a save DC of 16 and a modifier of +4.
"""

from contextlib import suppress

from knockabout.errors import InputError
from tests.support import Stage, attack, foe, hero
from tests.support.playing import at_table

FIELD = " ".join(["." * 20] * 12)
CLUB = attack("1d8 bludgeoning", name="club", kind="weapon")


def caster(*spells, creature_id="ilse", at="B6", slots=(4, 3, 3, 3, 1), **keys):
    casting = {"ability": "int", "slots": list(slots), "spells": list(spells)}
    usual = {"level": 9, "proficiency": 4, "int": 18, "spellcasting": casting}
    return hero(creature_id, at, **usual | keys)


def fighter(at="C6", **keys):
    return hero("bron", at, **{"level": 9, "attack": CLUB} | keys)


def orc(at="D6", creature_id="orc", **keys):
    return foe(creature_id, at, **{"attack": CLUB} | keys)


class Gm:
    def __init__(self, *creatures, mapless=False, grid=FIELD, **setting):
        self.stage = Stage(*creatures, grid=grid, **setting)
        self.table = at_table(self.stage, mapless)
        self.told = []

    def __getitem__(self, creature_id):
        return self.table.creature(creature_id)

    def try_at_random(self, random, message, **fields):
        """It may be refused. If not, it is answered at random, undone and redone."""
        table, ids = self.table, [one.id for one in self.stage.fight.creatures]
        before = [self[one] for one in ids]
        with suppress(InputError):
            table.send(message, **fields)
            while table.questions:
                options = table.questions[0].options
                table.answer(random.choice(options) if options else None, anyway=True)
            table.send("undo")
            assert [self[one] for one in ids] == before
            table.send("redo")
        assert not table.questions

    def has(self, creature_id, status):
        return status in self[creature_id]["statuses"]

    def lost(self, creature_id):
        return self[creature_id]["max_hp"] - self[creature_id]["hp"]

    def send(self, kind, *answers, **fields):
        """Returns the questions, which must be as many as the answers."""
        table, before, asked = self.table, self._state(), []
        table.send(kind, **fields)
        for answer in answers:
            assert table.questions, f"nothing is left to answer with {answer}: {table.told}"
            asked.append(table.questions[0])
            table.answer(answer)
        assert not table.questions, table.questions
        self.told, after = table.told, self._state()
        table.send("undo")
        assert self._state() == before
        table.send("redo")
        assert self._state() == after
        return asked

    def use(self, actor, action, targets="", *answers, **fields):
        named = targets.split(",") if targets else []
        return self.send("use", *answers, actor=actor, action=action, targets=named, **fields)

    def next(self, *answers):
        return self.send("next", *answers)

    def move(self, actor, to, *answers):
        return self.send("move", *answers, actor=actor, to=to)

    def pass_to(self, creature_id):
        self.next()
        while self.table.current != creature_id:
            self.next()

    def end_spell(self, actor="ilse", *answers):
        return self.send("deed", *answers, actor=actor, deed="end-spell")

    def _state(self):
        return [self[creature.id] for creature in self.stage.fight.creatures]
