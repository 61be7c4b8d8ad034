"""The page for Knockdown."""

from collections.abc import Sequence

from knockabout.rulekit import DEX, OURS, SIZES, STR, Card, Passage, Settings, StatBlock, by_size


def knockdown_card(
    settings: Settings,
    ladder: Sequence[int],
    size_steps: Sequence[int],
    crossbow_strength: dict[str, int],
    weapon_dice: dict[str, int],
) -> Card:
    thresholds = settings.table("thresholds")
    spells = settings.switch("spells")
    crossbows = ", ".join([f"{name} {bonus:+d}" for name, bonus in crossbow_strength.items()])
    by_type = [f"{kind} {steps:+d}" for kind, steps in settings.table("type_steps").items()]
    starts = [
        ["Attack", "Start from", "Then step for"],
        ["Weapon", "The ordinary weapon's die (2d6 is d12)", "Type and size"],
        ["Natural", "Its damage die", "Type and size, +1 for each further die"],
    ]
    if spells:
        starts.append(
            [f"Spell, breath{OURS}", "Its damage die", "Type, +1 for each full five dice"]
        )
    passages = [
        Passage(
            "On a hit",
            [
                "Roll the attack's knockdown die. If it shows the target's threshold or more, the "
                "target makes a Strength or Dexterity save, or falls prone.",
                "Flyers, and creatures on three or more legs, save with advantage.",
                f"The default thresholds are the author's only for Small and Medium{OURS}.",
                "Skip the die if it is too small, if the target is already prone, if the attack "
                f"floors by its own means, or if it did no damage{OURS}.",
                f"A spell or breath rolls it on a hit or a failed save{OURS}."
                if spells
                else "Spells and breath weapons roll no die.",
            ],
            by_size(
                {
                    "Threshold": [thresholds[size] for size in SIZES],
                    "Steps, as attacker": [f"{steps:+d}" for steps in size_steps],
                }
            ),
        ),
        Passage(
            "The DC",
            [
                "8 + the attacker's Strength modifier + proficiency, even for a bow or a finesse "
                f"weapon. In place of Strength: {crossbows}"
                + (", and a spell's casting modifier." if spells else "."),
                "An off-hand attack adds Strength only with a two-weapon style or feat. "
                "A weapon's magical plus adds nothing.",
            ],
        ),
        Passage("Dice for weapons in a Small or Medium hand", table=_by_die(weapon_dice)),
        Passage(
            "Any other die",
            [
                f"The ladder is {', '.join([f'd{sides}' for sides in ladder])}. "
                f"Steps for type: {', '.join(by_type)}."
            ],
            starts,
        ),
    ]
    if settings.switch("standing_provokes"):
        line = (
            "Each enemy in reach may make an opportunity attack, while the creature is still "
            "prone. Disengage prevents it."
        )
        passages.append(Passage("Standing up", [line]))
    return Card(passages, _reminder)


def _by_die(weapon_dice: dict[str, int]) -> list[list[str]]:
    table = [["Die", "Weapons"]]
    for die in sorted(set(weapon_dice.values())):
        names = sorted([name for name, sides in weapon_dice.items() if sides == die])
        table.append([f"d{die}" if die else "None", ", ".join(names)])
    return table


def _reminder(stats: StatBlock) -> str:
    edge = ", with advantage" if stats.legs > 2 or stats.fly_ft else ""
    return f"Saves against knockdown at {max(stats.saves[STR], stats.saves[DEX]):+d}{edge}."
