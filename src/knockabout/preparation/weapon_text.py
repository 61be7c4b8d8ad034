"""A sheet's weapons and attacks, as the one line of text that a GM types."""

import re

from knockabout.engine.model.names import folded
from knockabout.engine.model.weapons import WEAPON_NAMES
from knockabout.errors import InputError
from knockabout.table.records import Data

_GREATEST_PLUS = 3
_OWN_ATTACK = re.compile(
    r"(?P<name>.+?) (?P<to_hit>[+-][0-9]{1,3})(?: to hit)? (?P<damage>[0-9].*)"
)
_WITH_DICE = re.compile(r"(?:[+-][0-9]+ )?(?P<name>.*?)[ (]*\b[0-9]*d[0-9].*")
_WEAPON = re.compile(
    r"(?:(?P<plus>[+-][0-9]{1,3}) )?(?P<weapon>.+?)"
    r"(?: ?\(?(?P<bonus>[+-] ?[0-9]{1,3})(?P<to_hit> to hit)?\)?)?"
    r"(?P<grip> \((?:off[ -]?hand|two[ -]hand(?:s|ed))\))?"
)


def attacks_in(text: str, earlier: list[Data]) -> list[Data]:
    """An attack that is still spelt as it was keeps whatever else its file gave it."""
    kept = {folded(attack_text(attack)): attack for attack in earlier}
    items = [item for item in re.split(r"[,;\n]", text) if item.strip()]
    return [kept.get(folded(item)) or _own_attack(item) or _weapon(item) for item in items]


def attack_text(attack: Data) -> str:
    if "name" in attack:
        name = re.sub("[,;]", "", attack["name"])
        is_plain = attack.keys() - {"weapon"} == {"name", "to_hit", "damage"}
        return f"{name} {attack['to_hit']:+d} {attack['damage']}" if is_plain else name
    plus = f"{attack['plus']:+d} " if attack.get("plus") else ""
    to_hit = f" {attack['to_hit']:+d} to hit" if "to_hit" in attack else ""
    grip = (
        " (off hand)" if attack.get("off_hand") else " (two hands)" * bool(attack.get("two_handed"))
    )
    return f"{plus}{attack['weapon']}{to_hit}{grip}"


def _own_attack(typed: str) -> Data | None:
    own = _OWN_ATTACK.fullmatch(folded(typed))
    if not own:
        return None
    name = " ".join(typed.split()[: len(own["name"].split())])
    attack = {"name": name, "to_hit": int(own["to_hit"]), "damage": own["damage"]}
    # It is still that weapon to the knockdown die, to masteries and to Sneak Attack.
    return attack | ({"weapon": own["name"]} if own["name"] in WEAPON_NAMES else {})


def _weapon(typed: str) -> Data:
    if with_dice := _WITH_DICE.fullmatch(folded(typed)):
        raise _needs_both(typed, with_dice["name"] or "bite")
    match = _WEAPON.fullmatch(folded(typed))
    assert match is not None
    attack: Data = {"weapon": match["weapon"]}
    plus = int(match["plus"] or 0)
    if match["bonus"]:
        attack["to_hit"] = int(match["bonus"].replace(" ", ""))
        if not match["to_hit"]:
            raise _which_bonus(match, attack["to_hit"])
    if abs(plus) > _GREATEST_PLUS:
        raise _which_bonus(match, plus)
    if plus:
        attack |= {"plus": plus, "magical": True}
    if match["grip"]:
        attack["off_hand" if "off" in match["grip"] else "two_handed"] = True
    return attack


def _which_bonus(match: re.Match[str], bonus: int) -> InputError:
    """Character sheets print the bonus to hit just as books print a magic weapon's plus."""
    weapon, grip = match["weapon"], match["grip"] or ""
    if weapon not in WEAPON_NAMES:
        return _needs_both(match[0], weapon)
    plus = bonus if 0 < bonus <= _GREATEST_PLUS else 1
    return InputError(
        f'attack "{match[0]}": is {bonus:+d} its bonus to hit? Write "{weapon} {bonus:+d} to '
        f'hit{grip}", or just "{weapon}{grip}" to have that worked out. A magic weapon is written '
        f'"{plus:+d} {weapon}{grip}"',
        field="attack",
    )


def _needs_both(typed: str, name: str) -> InputError:
    shorter = f', or just "{name}" to have both worked out' if name in WEAPON_NAMES else ""
    return InputError(
        f'attack "{typed.strip()}": give its bonus to hit and then its damage, as in '
        f'"{name} +5 1d6+3 slashing"{shorter}',
        field="attack",
    )
