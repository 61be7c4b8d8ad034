"""Reads an entry that forces a save with no attack roll: a breath, a gaze, a beat of wings."""

from knockabout.engine.model import action
from knockabout.importers.pattern import Pattern
from knockabout.importers.printed import Draft
from knockabout.importers.prose.damage import DamageReader
from knockabout.importers.prose.outcomes import does_something, read_outcomes
from knockabout.importers.prose.riders import MUST_SAVE, NAMED_SAVE, Riders, save_in
from knockabout.importers.prose.targets import read_aim, read_restrictions
from knockabout.importers.prose.wording import NUMBER, USER, plain, sentences

_MUST_SAVE = Pattern(MUST_SAVE)
_NAMED_SAVE = Pattern(NAMED_SAVE)
# Words that make a lead-in more than colour and aim.
_SAYS_MORE = Pattern(
    r"\b(?:moves|teleports|jumps|throws|provided|while|lasts|until|space|automatically|demon|"
    r"attack|damage|regains|obscured|currently|willing|hit points|cylinder|each time)\b"
    r"|\bif (?!the target can (?:see|hear))"
)
_REEL = Pattern(
    rf"{USER} pulls (?:each|one) creature [\w ]*?(?:grappled|restrained) by [\w ]+? "
    rf"up to ({NUMBER}) ft straight toward (?:it|itself)"
)
_THROW = Pattern(rf"throws [\w ]+ grappled by it to a space [\w ]*?within ({NUMBER}) ft")
_FLING = Pattern(r"(one [\w ]+ grappled by the [\w ]+?) (is thrown .+)")


def read_save_ability(name: str, text: str, lead_in: str, damage: DamageReader) -> list[Draft]:
    """The ability, or nothing if none of it would run. `lead_in` is its parent entry's text."""
    printed = sentences(text)
    said = [plain(sentence) for sentence in printed]
    for index, sentence in enumerate(said):
        if call := _NAMED_SAVE.match(sentence) or _MUST_SAVE.search(sentence):
            break
        if index == 0 and (handling := _read_handling(sentence, printed, damage)):
            return [{"name": name, "kind": action.FEATURE, "text": text, **handling}]
    else:
        return []
    named = call.re is _NAMED_SAVE.compiled
    whom = sentence[call.end() :] if named else sentence[: call.start()]
    targets = ". ".join([*said[:index], whom])
    aim = read_aim(targets) or read_aim(plain(lead_in))
    if aim is None or (index and "swallow" in targets) or "bite attack" in targets:
        return []

    riders = Riders(damage)
    for lead, words in zip(printed, [*said[:index], whom], strict=False):
        if _SAYS_MORE.search(words):
            riders.skip(lead)
    if named:
        riders.begin_save(save_in(call), {})
    else:
        riders.read(f"it {sentence[call.start() :]}", printed[index])
    for later, words in zip(printed[index + 1 :], said[index + 1 :], strict=True):
        riders.read(words, later)

    effects = riders.effects
    save = effects[0].get("save") if effects else None
    if not save or save["dc"] != int(call["dc"]):
        return []
    restrictions = read_restrictions(targets)
    ability: Draft = {"name": name, "kind": action.BREATH, "save": save, **aim, "text": text}
    if "damage" in effects[0] and not effects[0].keys() & {
        "max_size",
        "only_types",
        "except_types",
    }:
        ability["damage"] = effects[0].pop("damage")
        if restrictions.gate:
            riders.skip(printed[index])  # the limit holds for its effects, but not for its damage
    for effect in effects:
        if effect.get("save") is save:
            del effect["save"]
    ability["effects"] = [restrictions.gate | each for each in effects if does_something(each)]
    if throw := _THROW.search(targets):
        ability["effects"].insert(0, restrictions.gate | {"push_ft": int(throw[1])})
    if "area" not in aim and any("escape_dc" in effect for effect in effects) and "range_ft" in aim:
        ability["reach_ft"] = ability.pop("range_ft")[0]  # a grapple lasts only within reach
    if restrictions.conditions:
        ability["target_has"] = restrictions.conditions
    if riders.once_per_round:
        ability["once_per_round"] = True
    return [ability | {"unread": " ".join(riders.unread)}]


def _read_handling(sentence: str, printed: list[str], damage: DamageReader) -> Draft | None:
    """Reeling in or throwing a creature that is already held, which needs no roll."""
    held: Draft = {"cost": action.ACTION, "target_has": ["grappled"]}
    if reel := _REEL.fullmatch(sentence):
        return held | {
            "target_has": read_restrictions(sentence).conditions,
            "effects": [{"pull_ft": int(reel[1])}],
            "targets": 10 if " each " in sentence else 1,
            "unread": " ".join(printed[1:]),
        }
    if fling := _FLING.fullmatch(sentence):
        effect = read_restrictions(fling[1]).gate
        whole = read_outcomes(fling[2], effect, damage)
        if does_something(effect):
            return held | {"effects": [effect], "unread": " ".join(printed[1 if whole else 0 :])}
    return None
