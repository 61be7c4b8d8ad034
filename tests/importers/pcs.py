"""Small characters of our own, in Foundry's and D&D Beyond's formats."""

import json

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")


def effect(key, value, mode="add", **more):
    changes = [{"key": key, "mode": MODES.index(mode), "value": str(value)}]
    return {"name": "A boon", "transfer": True, "disabled": False, "changes": changes, **more}


def item(name, type_, *effects, **system):
    made = {"_id": name.replace(" ", ""), "name": name, "type": type_, "system": system}
    return made | {"effects": list(effects)}


def levels(name, count, die, first=True, rules="2014", **system):
    taken = {str(level): "avg" for level in range(1, count + 1)} | ({"1": "max"} if first else {})
    advancement = [{"type": "HitPoints", "value": taken}, *system.pop("advancement", [])]
    system |= {"levels": count, "hd": {"denomination": f"d{die}"}, "source": {"rules": rules}}
    return item(name, "class", advancement=advancement, identifier=name.lower(), **system)


def armour(name, kind, value, *effects, dex=None, equipped=True, **system):
    system |= {"type": {"value": kind}, "armor": {"value": value, "dex": dex}}
    return item(name, "equipment", *effects, equipped=equipped, **system)


def weapon(name, base, dice, damage_type, *effects, kind="martialM", **system):
    number, sides = map(int, dice.split("d"))
    damage = {"base": {"number": number, "denomination": sides, "types": [damage_type]}}
    system |= {"type": {"value": kind, "baseItem": base}, "damage": damage}
    return item(name, "weapon", *effects, **{"equipped": True} | system)


def spell(name, level, prepared=1, method="spell", **system):
    return item(name, "spell", level=level, prepared=prepared, method=method, **system)


def actor(*items, scores=(16, 14, 14, 10, 12, 8), saves=("str", "con"), effects=(), **attributes):
    """A level 5 fighter, unless a class is among the items."""
    has_class = any(one["type"] == "class" for one in items)
    abilities = {
        name: {"value": score, "proficient": int(name in saves)}
        for name, score in zip(ABILITIES, scores, strict=True)
    }
    usual = {"ac": {"calc": "default"}, "hp": {"max": None}, "movement": {"walk": 30}}
    return {
        "_id": "Brannoc000000001",
        "name": "Brannoc",
        "type": "character",
        "system": {
            "abilities": abilities,
            "attributes": usual | attributes,
            "skills": {"ath": {"value": 1}},
            "traits": {"size": "med", "weaponProf": {"value": ["sim", "mar"]}},
        },
        "items": [*([] if has_class else [levels("Fighter", 5, 10)]), *items],
        "effects": list(effects),
    }


def modifier(type_, subject, value=None, of=1, **more):
    return {"type": type_, "subType": subject, "value": value, "componentId": of, **more}


def training(name, level, die, *features, first=True, subclass=None, **definition):
    """Each feature is its id, its name and its level."""
    listed = [{"id": id_, "name": title, "requiredLevel": at} for id_, title, at in features]
    definition |= {"name": name, "hitDice": die, "classFeatures": listed}
    return {
        "id": len(name),
        "level": level,
        "isStartingClass": first,
        "definition": definition,
        "subclassDefinition": subclass,
        "classFeatures": [{"definition": one} for one in listed],
    }


def gear(name, *modifiers, equipped=True, attuned=False, **definition):
    definition = {"name": name, "canEquip": True, "grantedModifiers": modifiers, **definition}
    return {"id": len(name), "definition": definition, "equipped": equipped, "isAttuned": attuned}


def blade(name="Longsword", *modifiers, **more):
    usual = {"filterType": "Weapon", "type": "Longsword", "attackType": 1, "categoryId": 2}
    damage = {"damage": {"diceString": "1d8"}, "damageType": "Slashing"}
    return gear(name, *modifiers, **usual | damage | more)


def beyond(*of_class, scores=(16, 14, 14, 10, 12, 8), race=(), feat=(), **keys):
    """A level 5 fighter, whose dice came to 34, unless `classes` is given."""
    usual = [
        modifier("proficiency", subject)
        for subject in ("strength-saving-throws", "constitution-saving-throws", "martial-weapons")
    ]
    sheet = {
        "id": 77,
        "name": "Ysolde",
        "baseHitPoints": 34,
        "stats": [{"id": id_, "value": score} for id_, score in enumerate(scores, 1)],
        "race": {"fullName": "Human", "sizeId": 4, "weightSpeeds": {"normal": {"walk": 30}}},
        "classes": [training("Fighter", 5, 10, (1, "Proficiencies", 1), (2, "Indomitable", 9))],
        "modifiers": {"class": [*usual, *of_class], "race": race, "feat": feat},
        "inventory": [],
    }
    return {"success": True, "data": sheet | keys}


def as_file(character):
    return json.dumps(character).encode()
