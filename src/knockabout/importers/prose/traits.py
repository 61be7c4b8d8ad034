"""Reads the traits that the engine runs."""

import re

from knockabout import content
from knockabout.engine.model import action
from knockabout.importers.pattern import Pattern
from knockabout.importers.printed import Draft
from knockabout.importers.prose.damage import AMOUNT, DAMAGE_TYPE, DamageReader
from knockabout.importers.prose.heading import Heading
from knockabout.importers.prose.mentions import Mentions
from knockabout.importers.prose.riders import Riders
from knockabout.importers.prose.wording import NUMBER, plain, sentences

_EXTRA_DICE = {"sneak attack": "sneak_attack", "martial advantage": "martial_advantage"}
_EXTRA = Pattern(rf"(?:extra|additional) {AMOUNT}")
_MAGICAL = Pattern(r"weapon attacks are magical")
_INVISIBLE = Pattern(
    r"(?:the [\w'-]+(?: [\w'-]+){0,2}|[\w'-]+) "
    r"(?:is (?:always |naturally |permanently )?invisible|has the invisible condition)"
)
_INCLUDED = Pattern(r"\((?:already )?included in (?:the|its) attacks?\)")
_REGAINS = Pattern(rf"regains ({NUMBER}) (?:hit points|hp) at the start of (?:each of )?its turns?")
_HAS_HP = Pattern(r"(?: if it has at least 1 (?:hit point|hp))?")
_STOPPED = Pattern(r"takes (.+?), this trait (?:doesn't|does not) function")
_SURVIVES = Pattern(r"only if it starts its turn with 0 (?:hit points|hp)")
_CHARGE = Pattern(
    rf"if [\w' -]+ (?:moves|flies|swims) at least (?P<run>{NUMBER}) ft (?:straight )?towards? "
    r"an? \w+ and (?:then )?hits (?:it|that \w+) with (?P<attack>[\w' -]+?) "
    r"(?:on|in|during) the same turn, (?P<rest>.+)"
)
_IF_PRONE = Pattern(r"if the (?:target|creature) is (?:knocked )?prone, (?=[\w' -]+ can make)")


def read_trait(
    heading: Heading, text: str, creature: Draft, mentions: Mentions, damage: DamageReader
) -> bool | None:
    """Puts what the trait does on the `creature`. True if all of it runs, and None if none."""
    name, said = heading.name.lower().replace("-", " "), plain(text)
    if (feature := content.feature(name)) and feature.get("on_monsters"):
        creature.setdefault("features", []).append(feature["name"])
        return True
    if name in _EXTRA_DICE and (extra := _EXTRA.search(said)):
        creature[_EXTRA_DICE[name]] = damage.dice(extra)
        return True
    if name.startswith("legendary resistance"):
        if "uses" not in heading.limits:
            damage.warnings.append("gives no number of uses, so 3 are used")
        creature["legendary_resistance"] = heading.limits.get("uses", 3)
        return True
    if _INVISIBLE.fullmatch(said):
        creature["invisible"] = True
        return True
    if name == "regeneration":
        return _read_regeneration(text, creature)
    if charge := _CHARGE.match(plain(next(iter(sentences(text)), ""))):
        return _read_charge(heading.name, charge, text, mentions, damage)
    if _MAGICAL.search(said):
        for attack in creature["attacks"]:
            if attack["kind"] in (action.WEAPON, action.NATURAL):
                attack["magical"] = True
        return said.endswith("are magical") or bool(_INCLUDED.search(said))
    return True if len(sentences(text)) == 1 and _INCLUDED.search(said) else None


def _read_regeneration(text: str, creature: Draft) -> bool | None:
    first, *others = [plain(sentence) for sentence in sentences(text)] or [""]
    regains = _REGAINS.search(first)
    if not regains:
        return None
    regeneration = creature["regeneration"] = {"hp": int(regains[1])}
    whole = bool(_HAS_HP.fullmatch(first, regains.end()))
    for sentence in others:
        if stopped := _STOPPED.search(sentence):
            regeneration["stopped_by"] = re.findall(DAMAGE_TYPE, stopped[1])
            whole = whole and not re.sub(rf"{DAMAGE_TYPE}|damage|or|[ ,]", "", stopped[1])
        elif _SURVIVES.search(sentence):
            regeneration["survives_zero_hp"] = True
        else:
            whole = False
    return whole


def _read_charge(
    name: str, charge: re.Match[str], text: str, mentions: Mentions, damage: DamageReader
) -> bool | None:
    """Charge, Pounce and their like become effects of the attack that they name."""
    attacks = mentions.attacks_in(mentions.marked(charge["attack"]))
    attacks = [attack for attack in attacks if "damage" in attack]
    if not attacks:
        return None
    damage.usual_type = attacks[0]["damage"].split()[1]
    riders = Riders(damage)
    first, *others = sentences(text)
    riders.read(charge["rest"], first)
    for sentence in others:
        riders.read(_IF_PRONE.sub("", plain(sentence)), sentence)
    # The engine lets no save stop a charge's damage.
    effects = [effect for effect in riders.effects if not {"save", "damage"} <= effect.keys()]
    whole = not riders.unread and len(effects) == len(riders.effects)
    if len(effects) == 2 and effects[0].keys() == {"damage"} and "max_size" not in effects[1]:
        effects = [effects[0] | effects[1]]
    run_up = {"name": name, "after_moving_ft": int(charge["run"])}
    for attack in attacks:
        attack["effects"] = [*attack["effects"], *(effect | run_up for effect in effects)]
    return whole
