"""Changing a d20 test: its die as it is rolled, and its result by triggers afterwards."""

from dataclasses import replace
from typing import Final

from knockabout.engine.dice.dice import ADVANTAGE, STRAIGHT, Dice
from knockabout.engine.grid.space import is_walled_off
from knockabout.engine.kernel.events import ChangesRoll, RollStands
from knockabout.engine.kernel.open_test import RULED, SETTLED, OpenTest, Rolled
from knockabout.engine.kernel.oracle import FAILED, NATURAL_ONE, NATURAL_TWENTY, PASSED, Ask
from knockabout.engine.kernel.scene import Scene
from knockabout.engine.model import occasions as o
from knockabout.engine.model.conditions import GONE
from knockabout.engine.model.creature import Creature
from knockabout.engine.model.roll_change import FAILURE, SUCCESS, THE_DIE, RollChange
from knockabout.engine.model.stat_block import BorneModifier, BorneTrigger
from knockabout.engine.model.status import ATTACKS, SAVES
from knockabout.engine.pools import pool_for, regain
from knockabout.engine.statuses.offers import is_offered, offer_for
from knockabout.engine.statuses.provisos import holds
from knockabout.engine.statuses.triggers import bare_occasion, ready_triggers, set_off_one

CHANGE_DIE: Final = Ask("change.die", "roll for {}")
IS_TURNED: Final = Ask("change.turned", "does {} turn the result?")


class Attempt:
    """Who makes a d20 test, and of what kind."""

    def __init__(
        self,
        ask: Ask,
        who: Creature,
        about: str,
        kind: str,
        ability: int,
        against: tuple[str, ...] = (),
    ) -> None:
        self.ask: Final = ask
        self.who: Final = who
        self.about: Final = about
        self.kind: Final = kind  # attacks, saves or checks
        self.ability: Final = ability
        self.against: Final = against  # what a save is against, such as a condition
        self.is_proficient = False  # in the skill of a check
        self.occasion = bare_occasion(who)  # an attack has its own


class _Offer:
    def __init__(self, bearer: Creature, trigger: BorneTrigger, change: RollChange) -> None:
        self.bearer: Final = bearer
        self.trigger: Final = trigger
        self.change: Final = change
        self.helps: Final = trigger.occasion == o.FAILS_A_TEST


def changeable_test(
    scene: Scene, attempt: Attempt, bonus: int, dc: int, roll_mode: int, dice: tuple[int, ...]
) -> int:
    """`Oracle.test`, in a fight where someone can change a d20. Each offer is made once."""
    ask, who, offers = attempt.ask, attempt.who, _offers(scene, attempt)
    plain = OpenTest(bonus, dc, roll_mode, dice)
    test = _with_own_die(scene, attempt, plain)
    if not offers and test is plain:
        return scene.oracle.test(ask, who, attempt.about, bonus, dc, roll_mode, dice)
    test = replace(
        test,
        most_added=sum([one.change.swing for one in offers if one.helps]),
        most_taken=sum([one.change.swing for one in offers if not one.helps]),
    )
    rolled = scene.oracle.open_test(ask, who, attempt.about, test)
    while useful := [one for one in offers if _could_change(ask, test, rolled, one)]:
        offers.remove(useful[0])
        rolled = _make_offer(scene, attempt, test, rolled, useful[0], offers)
    return rolled.grade


def can_be_changed(scene: Scene, attempt: Attempt) -> bool:
    plain = OpenTest(0, 0, STRAIGHT, ())
    return bool(_offers(scene, attempt)) or _with_own_die(scene, attempt, plain) is not plain


def _with_own_die(scene: Scene, attempt: Attempt, test: OpenTest) -> OpenTest:
    who = attempt.who
    for borne in _modifiers_of(attempt):
        one = borne.modifier
        if (
            one.changes_the_die
            and (not one.abilities or attempt.ability in one.abilities)
            and (attempt.is_proficient or not one.proficient)
            and not who.conditions & one.unless
            and holds(scene.fight, one.when, attempt.occasion, borne.source)
        ):
            test = replace(
                test,
                rerolls_ones=test.rerolls_ones or one.rerolls_ones,
                least_face=max(test.least_face, one.at_least),
                least_total=max(test.least_total, one.total_at_least),
            )
    return test


def _modifiers_of(attempt: Attempt) -> tuple[BorneModifier, ...]:
    stats = attempt.who.stats
    if attempt.kind == ATTACKS:
        return stats.on_attacks
    return stats.on_saves if attempt.kind == SAVES else stats.on_checks


def _offers(scene: Scene, attempt: Attempt) -> list[_Offer]:
    """The roller's own come first, and of those, what it has been given."""
    who, offers = attempt.who, list[_Offer]()
    for bearer in [who, *[one for one in scene.fight.creatures if one is not who]]:
        kind = o.FAILS_A_TEST if bearer.side == who.side else o.PASSES_A_TEST
        if bearer.stats.occasions & kind and not bearer.conditions & GONE:
            for trigger in ready_triggers(scene.fight, kind, bearer, attempt.occasion)[::-1]:
                change = trigger.action.outlook.roll_change
                if change is not None and _applies(scene, attempt, bearer, trigger, change):
                    offers.append(_Offer(bearer, trigger, change))
    return offers


def _applies(
    scene: Scene, attempt: Attempt, bearer: Creature, trigger: BorneTrigger, change: RollChange
) -> bool:
    who, action = attempt.who, trigger.action
    is_near = bearer is who or (
        not (action.on_self or is_walled_off(bearer, who))
        and scene.is_in_range(bearer, who, action)
    )
    return (
        is_near
        and attempt.kind in change.tests
        and (not change.abilities or attempt.ability in change.abilities)
        and (not change.against or any(one in attempt.against for one in change.against))
        and not (is_offered(action) and scene.oracle.declines(offer_for(trigger)))
    )


def _could_change(ask: Ask, test: OpenTest, rolled: Rolled, offer: _Offer) -> bool:
    change, grade = offer.change, rolled.grade
    if rolled.margin == SETTLED or offer.helps == (grade >= PASSED):
        return False
    if change.becomes in (SUCCESS, FAILURE):
        return True
    if change.becomes or change.reroll:
        best = _at_extreme(ask, _new_test(test, change), offer.helps).grade
    elif rolled.margin == RULED:
        return grade not in (NATURAL_ONE, NATURAL_TWENTY)
    else:
        best = _moved(ask, rolled, change.swing if offer.helps else -change.swing).grade
    # To fail by less may matter, as it does to one who reaches over a ledge.
    return best > grade if offer.helps else best < PASSED


def _at_extreme(ask: Ask, test: OpenTest, is_best: bool) -> Rolled:
    extras = [max(one, -1) if is_best else min(one, 1) for one in test.bonus_dice]
    face = 20 if is_best else max(1, test.least_face)
    total = test.total(face, sum(extras))
    return Rolled(ask.grade(face, total, test.dc), total - test.dc)


def _moved(ask: Ask, rolled: Rolled, by: int) -> Rolled:
    margin = rolled.margin + by
    is_natural = rolled.grade in (NATURAL_ONE, NATURAL_TWENTY)
    return Rolled(rolled.grade if is_natural else ask.grade(0, margin, 0), margin)


def _new_test(test: OpenTest, change: RollChange) -> OpenTest:
    mode = STRAIGHT if change.reroll == THE_DIE and test.roll_mode == ADVANTAGE else test.roll_mode
    if change.roll_mode != STRAIGHT:
        mode = STRAIGHT if mode == -change.roll_mode else change.roll_mode
    more = 0 if change.dice is None else change.dice.bonus
    return replace(test, bonus=test.bonus + (-more if change.subtracts else more), roll_mode=mode)


def _make_offer(
    scene: Scene,
    attempt: Attempt,
    test: OpenTest,
    rolled: Rolled,
    offer: _Offer,
    rest: list[_Offer],
) -> Rolled:
    """The roll as it stands once the offer has been made."""
    bearer, action, occasion = offer.bearer, offer.trigger.action, attempt.occasion
    occasion.about = _in_question(attempt, rolled, bearer) if scene.narrated else ""
    pool = pool_for(bearer, action)
    if not set_off_one(scene, offer.trigger, bearer, occasion):
        return rolled
    changed = _changed(scene, attempt, test, rolled, offer, rest)
    if (changed.grade >= PASSED) != (rolled.grade >= PASSED):
        scene.witness.tell(ChangesRoll(attempt.who, bearer, action.name))
    else:
        scene.witness.tell(RollStands(attempt.who, bearer, action.name))
        if offer.change.refunds:
            regain(bearer, pool, action.points)
    return changed


def _in_question(attempt: Attempt, rolled: Rolled, asked: Creature) -> str:
    whose = "the" if asked is attempt.who else f"{attempt.who}'s"
    roll = f"{whose} {attempt.about or 'death'} {attempt.kind[:-1]}"
    if rolled.margin == RULED or (rolled.margin >= 0) != (rolled.grade >= PASSED):
        return roll
    return f"{roll} ({abs(rolled.margin)} {'short' if rolled.margin < 0 else 'to spare'})"


def _changed(
    scene: Scene,
    attempt: Attempt,
    test: OpenTest,
    rolled: Rolled,
    offer: _Offer,
    rest: list[_Offer],
) -> Rolled:
    ask, change, name = attempt.ask, offer.change, offer.trigger.action.name
    if change.becomes == SUCCESS:
        return Rolled(PASSED, SETTLED)
    if change.becomes == FAILURE:
        return Rolled(FAILED, SETTLED)
    if change.becomes:
        return Rolled(_at_extreme(ask, test, True).grade, SETTLED)
    if change.reroll:
        return scene.oracle.open_test(ask, attempt.who, attempt.about, _new_test(test, change))
    dice, sign = change.dice or Dice(0, 0), 1 if offer.helps else -1
    if rolled.margin == RULED:
        if not scene.agrees(
            IS_TURNED, attempt.who, f"{'+' if offer.helps else '-'}{dice} from {name}"
        ):
            return rolled
        return Rolled(PASSED if offer.helps else FAILED, RULED)
    if not dice.count:
        return _moved(ask, rolled, sign * dice.bonus)
    if any(one.change.swing for one in rest):
        return _moved(ask, rolled, sign * scene.oracle.total(CHANGE_DIE, offer.bearer, name, dice))
    # Nothing else will go by the total, so it is enough to know which grade the die brings.
    steps = [dice.lowest]
    for total in range(dice.lowest + 1, dice.highest + 1):
        if _moved(ask, rolled, sign * total).grade != _moved(ask, rolled, sign * steps[-1]).grade:
            steps.append(total)
    cuts = tuple(steps[1:])
    band = scene.oracle.band(CHANGE_DIE, offer.bearer, name, dice, cuts) if cuts else 0
    return _moved(ask, rolled, sign * steps[band])
