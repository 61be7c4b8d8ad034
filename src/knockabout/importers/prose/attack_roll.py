"""Reads an entry with an attack roll. Each grip or range with its own damage is its own attack."""

import re

from knockabout.engine.model import action
from knockabout.engine.model.damage import parse_damage
from knockabout.engine.model.weapons import WEAPON_NAMES, weapon_named
from knockabout.importers.pattern import Pattern
from knockabout.importers.printed import Draft
from knockabout.importers.prose.damage import PLUS, DamageReader
from knockabout.importers.prose.riders import Riders
from knockabout.importers.prose.targets import read_restrictions
from knockabout.importers.prose.wording import NUMBER, USER, plain, sentences, signed

ATTACK_ROLL = Pattern(
    r"(?P<how>melee or ranged|ranged or melee|melee|ranged)"
    r"(?: (?:weapon|(?P<spell>spell)|magical))?"
    r" attack(?: roll)? ?[:.,]? ?(?:hit: )?(?:1?d20 ?)?"
    rf"(?P<bonus>(?:\+ ?-|--?|\+)? ?{NUMBER})(?: to hit)?",
    re.IGNORECASE,
)
# A GM's own notes often leave out "Melee Weapon Attack:".
_BARE_ROLL = Pattern(r"[-+] ?\d{1,2} to hit,? (?:(?P<ranged>range)|reach)", re.IGNORECASE)
_HIT = Pattern(r"\bhit ?: ?|(?<=\. )hit\.? (?=\d)", re.IGNORECASE)
# Some exports lose the label, and go straight from the reach to the damage.
_UNLABELLED_HIT = Pattern(
    r"(?:ft\.|feet\.|target[.,]|creature[.,]|to hit,) (?=\d+ ?(?:[(d]|\w+ damage)|the target)",
    re.IGNORECASE,
)
_REACH = Pattern(rf"reach:? ?({NUMBER})(?: ft)?")
_RANGE = Pattern(rf"ranged?:? ?({NUMBER})(?: ft)?(?: ?/ ?({NUMBER})(?: ft)?)?")
_BARE_DISTANCE = Pattern(rf"({NUMBER})(?: ?/ ?({NUMBER}))? ft")
_PLAIN_TARGET = Pattern(
    r"[ ,.;]*(?:(?:or|and)[ ,.]*)?(?:(?:one|1|a single) (?:target|creature)"
    r"(?: in the \w+'s space)?)?"
)
_OR = Pattern(r",? ?(?:--)?\(?or |, (?=\d)")
_IN_MELEE = Pattern(r" in melee")
_TWO_HANDS = Pattern(
    r" (?:if|when) (?:used|wielded) (?:with|in) (?:two|both) hands"
    r"(?: to make a melee attack| in melee)?\)?"
)
_AT_RANGE = Pattern(r" (?:at range|(?:if|when) thrown)\)?")
_BLOODIED = Pattern(r" if the swarm (?:has half (?:of )?its \w+(?: points)? or fewer|is bloodied)")
_ADVANTAGE = Pattern(rf" if {USER} had advantage(?: on the attack roll)?")
_QUALIFIER = Pattern(r" (?:if|when|while|with|in|against|to|at|on|for|per) .*?(?=,|--|$)")
_THEN = Pattern(r",? and |[,;] ")
_WEAPON = Pattern(rf"(?:^|(?<= ))({'|'.join(WEAPON_NAMES)})s?(?: \+\d)?$")


def read_attack_roll(name: str, text: str, edition: int, damage: DamageReader) -> list[Draft]:
    """The attack and then its variants, or nothing if `text` holds no attack roll."""
    if bare := _BARE_ROLL.match(text):
        text = f"{'Ranged' if bare['ranged'] else 'Melee'} Attack: {text}"
    roll = ATTACK_ROLL.search(text) if "attack" in text.lower() else None
    hit = roll and (_HIT.search(text, roll.end()) or _UNLABELLED_HIT.search(text, roll.end()))
    if not (roll and hit):
        return []
    riders = Riders(damage)
    if preamble := text[: roll.start()].strip():
        riders.skip(preamble)
    bonus = re.sub(r"\+ ?-|--", "-", roll["bonus"])
    attack: Draft = {"name": name, "to_hit": signed(bonus)}
    aim_ends = hit.start() if hit.re is _HIT.compiled else hit.end()
    if not _read_aim(attack, roll["how"].lower(), text[roll.end() : aim_ends], damage):
        riders.skip(text[roll.start() : aim_ends].strip())

    first, *others = sentences(text[hit.end() :]) or [""]
    line = _HitLine(plain(first), damage)
    if not line.whole:
        riders.skip(first)
    if line.rest:
        riders.read(line.rest, first)
    for sentence in others:
        riders.read(plain(sentence), sentence)

    # "One Large or smaller creature" limits the riders, though the engine lets it hit anyone.
    gate = read_restrictions(plain(text[roll.end() : aim_ends]).partition("one ")[2]).gate
    effects = [gate | effect for effect in line.effects + riders.effects]
    if line.main:
        attack["damage"] = line.total(line.main)
    elif not effects and re.search(r"\d ?d ?\d|^\d", first):
        damage.warnings.append(f'cannot read the damage in "{first[:80]}"')
    if line.bloodied:
        attack["bloodied_damage"] = line.total(line.bloodied)
    attack |= {"effects": effects, "text": text, "unread": " ".join(riders.unread)}
    attacks = [attack, *_variants(attack, line)]
    for each in attacks:
        each["kind"] = action.SPELL if roll["spell"] else action.NATURAL
        if not roll["spell"]:
            _name_weapon(each, name, edition)
    return attacks


def _read_aim(attack: Draft, how: str, printed: str, damage: DamageReader) -> bool:
    """Reads the reach, range and target. True if nothing else was said."""
    aim = plain(printed)
    reach, ranged = _REACH.search(aim), _RANGE.search(aim)
    if not (reach or ranged):
        bare = _BARE_DISTANCE.search(aim)
        reach, ranged = (None, bare) if how == "ranged" else (bare, None)
    elif how == "ranged" and not ranged:
        reach, ranged = None, _BARE_DISTANCE.search(aim)
    elif how == "melee" and not reach and ranged and not ranged[2]:
        reach, ranged = ranged, None
    if reach:
        # No two creatures share a square here, so a swarm's reach of 0 is the next square.
        attack["reach_ft"] = max(5, int(reach[1]))
    if ranged:
        attack["range_ft"] = sorted([int(ranged[1]), int(ranged[2] or ranged[1])])
    if not (reach or ranged):
        attack |= {"range_ft": [30, 30]} if how == "ranged" else {"reach_ft": 5}
        used = "a range of 30" if how == "ranged" else "a reach of 5"
        damage.warnings.append(f"gives no reach or range, so {used} ft is used")
    rest = _BARE_DISTANCE.sub("", _RANGE.sub("", _REACH.sub("", aim)))
    if _PLAIN_TARGET.fullmatch(rest):
        return True
    restrictions = read_restrictions(rest.partition("one ")[2])
    if restrictions.conditions:
        attack["target_has"] = restrictions.conditions
    return bool(re.fullmatch(r"[ ,]*one prone (?:creature|target)", rest))


class _HitLine:
    """The first sentence after `Hit:`, split into its damage, its alternatives and the rest."""

    def __init__(self, sentence: str, damage: DamageReader) -> None:
        self.main = self.two_handed = self.ranged = self.bloodied = self.rest = ""
        self.extras: list[str] = []
        self.effects: list[Draft] = []
        self.whole = True
        self._sentence, self._damage = sentence, damage
        first = damage.one(sentence, 0)
        if not first:
            self.rest = sentence
            return
        self.main, self.whole, self._position = first.text, first.whole, first.end
        self._take(_IN_MELEE)
        while self._extra() or self._alternative():
            pass
        if self._take(_THEN):
            self.rest = sentence[self._position :]
        elif self._position < len(sentence):
            self.whole = False

    def total(self, main: str) -> str:
        return " + ".join([main, *self.extras])

    def _take(self, pattern: Pattern) -> bool:
        found = pattern.match(self._sentence, self._position)
        if found:
            self._position = found.end()
        return bool(found)

    def _damage_after(self, joint: Pattern) -> str:
        found = joint.match(self._sentence, self._position)
        dealt = found and self._damage.one(self._sentence, found.end())
        if not dealt:
            return ""
        self._position, self.whole = dealt.end, self.whole and dealt.whole
        return dealt.text

    def _extra(self) -> bool:
        extra = self._damage_after(PLUS)
        if not extra:
            return False
        if self._take(_ADVANTAGE):
            self.effects.append({"needs_advantage": True, "damage": extra})
        elif self._take(_QUALIFIER):
            self.whole = False
        else:
            self.extras.append(extra)
        return True

    def _alternative(self) -> bool:
        other = self._damage_after(_OR)
        if not other:
            return False
        while self._damage_after(PLUS):
            self.whole = self.whole and bool(self.extras)  # it repeats the extras
        if self._take(_TWO_HANDS):
            self.two_handed = other
        elif self._take(_AT_RANGE):
            self.ranged = other
        elif self._take(_BLOODIED):
            self.bloodied = other
        elif (more := _more_dice(self.main, other)) and self._take(_ADVANTAGE):
            self.effects.append({"needs_advantage": True, "damage": more})
        else:
            self._take(_QUALIFIER)
            self.whole = False
        return True


def _more_dice(usual: str, greater: str) -> str:
    """The dice that turn one damage into the other, if that is all that differs."""
    low, high = parse_damage(usual)[0], parse_damage(greater)[0]
    alike = (low.type, low.dice.sides, low.dice.bonus) == (
        high.type,
        high.dice.sides,
        high.dice.bonus,
    )
    count = high.dice.count - low.dice.count
    return f"{count}d{low.dice.sides} {low.type}" if alike and count > 0 else ""


def _variants(attack: Draft, line: _HitLine) -> list[Draft]:
    variants = []
    if line.two_handed:
        grip = {"name": f"{attack['name']} (two-handed)", "damage": line.total(line.two_handed)}
        variants.append(_without(attack, "range_ft") | grip | {"two_handed": True})
    if line.ranged and "range_ft" in attack and "reach_ft" in attack:
        throw = {"name": f"{attack['name']} (ranged)", "damage": line.total(line.ranged)}
        variants.append(_without(attack, "reach_ft") | throw)
        del attack["range_ft"]
    return variants


def _without(attack: Draft, key: str) -> Draft:
    return {name: value for name, value in attack.items() if name != key}


def _name_weapon(attack: Draft, name: str, edition: int) -> None:
    """Marks an ordinary weapon, so that the knockdown die starts from that weapon's own die."""
    name = re.sub(r"^crossbow, (\w+)", r"\1 crossbow", name.lower())
    found = _WEAPON.search(name)
    if not found or "damage" not in attack:
        return
    weapon = weapon_named(found[1], edition)
    sides = parse_damage(attack["damage"])[0].dice.sides
    same_die = sides in (weapon.damage.dice.sides, weapon.versatile_sides or None)
    # A "Tree Club" is no club, nor is a vampire's 1d8 an unarmed strike's flat 1.
    if not same_die and (found.start() or not weapon.damage.dice.count):
        return
    attack |= {"kind": action.WEAPON, "weapon": weapon.name}
    if weapon.versatile_sides:
        attack.setdefault("two_handed", sides == weapon.versatile_sides)
