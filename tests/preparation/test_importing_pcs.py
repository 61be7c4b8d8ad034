"""PCs come into the party from other tools, and again after they have gained a level."""

from pathlib import Path

import pytest
import tomli_w

from knockabout import api
from tests.importers import blocks
from tests.importers.pcs import (
    actor,
    as_file,
    beyond,
    blade,
    effect,
    item,
    levels,
    spell,
    training,
    weapon,
)

SAMPLES = Path(__file__).parents[3] / "shared/samples/characters"
MAUL = weapon("Maul", "maul", "2d6", "bludgeoning")
CRUSHER = item("Crusher", "feat", type={"value": "feat"})
PUSH = {"name": "Crusher", "action": {"trigger": "hits", "cost": "free", "push_ft": 5}}


def wizard(level, *more, **attributes):
    caster = levels("Wizard", level, 6, spellcasting={"progression": "full", "ability": "int"})
    scores = (8, 14, 14, 16, 12, 10)
    return actor(
        caster, spell("Sleep", 1), *more, scores=scores, saves=("int", "wis"), **attributes
    )


def shown(gm, character):
    response = gm.client.post("/uploads/characters", content=as_file(character))
    assert response.is_success, response.text
    return response.json()


def take(gm, plan, character):
    found = shown(gm, character)
    pcs = [{key: one[key] for key in ("sheet", "wounds", "member")} for one in found["pcs"]]
    return plan.edit("import", pcs=pcs, party_revision=found["party_revision"])


def imported(tmp_path, character, **how):
    path = tmp_path / "pc.json"
    path.write_bytes(as_file(character))
    [found] = api.import_pcs(path, **how)
    return found


def attacks(found):
    return {one["name"]: (one["to_hit"], one["dice"]) for one in found["attacks"]}


def test_the_sheet_gives_only_what_does_not_follow_from_the_class(tmp_path):
    found = imported(tmp_path, actor(MAUL, item("Extra Attack", "feat")), dry_run=True)
    assert found["sheet"].keys() == {
        *("name", "imported", "edition", "class", "level", "ac", "hp", "skills", "attack"),
        *("str", "dex", "con", "int", "wis", "cha"),
    }
    assert (found["pc"], found["level"], found["speed_ft"]) == (True, 5, 30)
    assert attacks(found)["maul"] == (3 + 3, "2d6+3")


def test_a_weapon_that_the_srds_lack_has_its_totals(tmp_path):
    hook = weapon("Hook", "", "1d10", "slashing", properties=["rch"], magicalBonus=1)
    found = imported(tmp_path, actor(hook), dry_run=True)
    assert attacks(found)["hook"] == (3 + 3 + 1, "1d10+4")
    assert found["sheet"]["attack"][0]["reach_ft"] == 10


def test_an_aura_or_a_cloak_is_not_counted_twice(tmp_path):
    to_saves = "system.bonuses.abilities.save"
    aura = item("Aura of Protection", "feat", effect(to_saves, "@abilities.cha.mod"))
    boons = [effect(to_saves, 1), effect("system.attributes.ac.bonus", 1)]
    cloak = item("Cloak of Protection", "equipment", *boons, equipped=True, rarity="uncommon")
    scores = (16, 10, 14, 10, 10, 16)
    paladin = actor(levels("Paladin", 6, 10), aura, cloak, scores=scores, saves=("wis", "cha"))
    sheet = imported(tmp_path, paladin, dry_run=True)["sheet"]
    fight = tmp_path / "fight.toml"
    fight.write_text(tomli_w.dumps({"creature": [sheet | {"id": "pal", "pc": True}]}))
    table = api.table(fight)
    table.send("start")
    table.answer(10)
    table.send(
        "improvise",
        attack={"name": "gas", "save": {"ability": "wis", "dc": 15}, "damage": "3 poison"},
        targets=["pal"],
    )
    assert (table.questions[0].bonus, table.creature("pal")["ac"]) == (0 + 3 + 3 + 1, 11)


def test_a_subclass_that_casts_gets_its_slots(tmp_path):
    knight = {"name": "Rune Duelist", "canCastSpells": True, "spellCastingAbilityId": 4}
    fighter = training(
        "Fighter", 7, 10, subclass=knight, spellRules={"multiClassSpellSlotDivisor": 3}
    )
    known = [
        {
            "characterClassId": fighter["id"],
            "spells": [{"definition": {"name": "Shield", "level": 1}}],
        }
    ]
    found = imported(tmp_path, beyond(classes=[fighter], classSpells=known), dry_run=True)
    assert found["sheet"]["spellcasting"] == {
        "ability": "int",
        "slots": [4, 2],
        "spells": ["shield"],
    }


def test_what_the_srds_lack_is_kept_by_name_however_like_one_of_theirs(tmp_path):
    odd = [CRUSHER, spell("Fire Ball Storm", 1), spell("Firebald", 1), item("Evasions", "feat")]
    found = imported(tmp_path, wizard(3, *odd), dry_run=True)
    assert found["to_define"] == ["crusher", "evasions", "fire ball storm", "firebald"]


def test_an_effect_that_no_total_holds_is_warned_of(tmp_path):
    aim = item("Keen Eye", "feat", effect("system.bonuses.rwak.attack", 2))
    assert imported(tmp_path, actor(aim), dry_run=True)["warnings"] == [
        "keen eye: what it does to attack rolls is left out"
    ]


def test_a_newcomer_brings_its_wounds_and_joins_the_encounter(gm, plan):
    character = wizard(3, hp={"value": 11})
    character["system"]["spells"] = {"spell1": {"value": 1}, "spell2": {"value": 2}}
    [arrival] = shown(gm, character)["pcs"]
    assert arrival["changes"] == ["Starts with 9 damage, 3 \u00d7 level 1 slot spent"]
    assert plan.view["party"] == []
    [member] = take(gm, plan, character)["party"]
    assert (member["hp"], member["max_hp"], member["form"]["left.level 1 slot"]) == (11, 20, "1")
    assert list(plan.tokens) == ["brannoc"]
    assert plan.rewind("undo")["party"] == []


def test_after_a_level_it_keeps_its_wounds_and_all_that_the_gm_has_done(gm, plan):
    take(gm, plan, wizard(3, CRUSHER, spell("Web", 2), spell("Grease", 1)))
    plan.edit("wounds", member="brannoc", hp=5, left={"level 1 slot": 1})
    form = {"name": "Bran", "ac": "15", "spellcasting.spells": "sleep, web, shield"}
    plan.edit("describe", **plan.group_of("brannoc"), form=form)
    assert gm.client.post("/own", json={"entry": PUSH}).is_success

    later = wizard(4, CRUSHER, spell("Grease", 1), spell("Misty Step", 2))
    [arrival] = shown(gm, later)["pcs"]
    assert (arrival["member"], arrival["to_define"]) == ("brannoc", [])
    assert sorted(arrival["changes"]) == [
        "HP: 20 \u2192 26",
        "Level: 3 \u2192 4",
        "Spells: gains misty step",
        "Spells: loses web",
    ]
    [member] = take(gm, plan, later)["party"]
    assert (member["name"], member["hp"], member["form"]["left.level 1 slot"]) == ("Bran", 11, "1")
    [entry] = plan.file["creature"]
    assert (entry["ac"], entry["own"][0]["name"]) == (15, "Crusher")
    assert entry["spellcasting"]["spells"] == ["sleep", "shield", "misty step"]


def test_a_riders_setting_outlasts_a_new_level(gm, plan):
    asked = PUSH | {"action": PUSH["action"] | {"offered": True}}
    assert gm.client.post("/own", json={"entry": asked}).is_success
    take(gm, plan, actor(MAUL, CRUSHER))
    gm.play(plan.start(), type="set-offer", creature="brannoc", offer="crusher", answer="never")
    take(gm, plan, actor(levels("Fighter", 6, 10), MAUL, CRUSHER))
    plan.start()
    assert api.table(campaign=gm.campaign.path).offers("brannoc")["crusher"] == "never"


def test_a_pc_that_was_typed_in_is_matched_by_name_and_loses_what_would_go_stale(gm, plan):
    plan.add_pc("ysolde", level="3", attacks_per_action="1", features="lucky charm")
    take(gm, plan, beyond(inventory=[blade()]))
    [entry] = plan.file["creature"]
    assert (entry["id"], entry["level"], entry["features"]) == ("ysolde", 5, ["lucky charm"])
    assert entry.keys().isdisjoint({"proficiency", "attacks_per_action"})


def test_another_character_with_the_same_id_is_not_taken_for_it(gm, plan):
    take(gm, plan, actor())
    assert shown(gm, wizard(3) | {"name": "Oda"})["pcs"][0]["member"] is None


def test_what_was_shown_is_not_done_to_a_party_that_has_changed(gm, plan):
    found = shown(gm, actor())
    plan.add_pc()
    pcs = [{"sheet": found["pcs"][0]["sheet"]}]
    assert "has changed" in plan.refusal(
        "import", 409, pcs=pcs, party_revision=found["party_revision"]
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_file(actor())[:-40], "the JSON is broken or cut short"),
        (as_file(beyond())[:300], "the JSON is broken or cut short"),
        (blocks.TEXT.encode(), "holds a monster, and no PC"),
        (b'{"name": "left-pad", "version": "1.3.0"}', "is not a stat block"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", ""),
    ],
)
def test_a_file_that_is_cut_short_or_of_another_kind_is_refused_by_name(tmp_path, content, cause):
    path, campaign = tmp_path / "vex.json", tmp_path / "campaign.sqlite"
    path.write_bytes(content)
    with pytest.raises(api.InputError, match=f"vex.json: .*{cause}"):
        api.import_pcs(path, campaign=campaign)
    assert not campaign.exists()


def test_the_command_shows_what_changes_and_a_dry_run_saves_nothing(
    knockabout, tmp_path, data_folder
):
    path = tmp_path / "brannoc.json"
    path.write_bytes(as_file(wizard(3)))
    assert "Nothing was saved" in knockabout("import", path, "--dry-run").out
    assert list(data_folder.iterdir()) == []
    assert knockabout("import", path, "--json").json["creatures"][0]["saved"] == "added"
    path.write_bytes(as_file(wizard(4)))
    assert "Level: 3 \u2192 4" in knockabout("import", path, "--dry-run").out
    assert "Level: 3 \u2192 4" in knockabout("import", path).out
    assert knockabout("import", path, "--json").json["creatures"][0]["saved"] == "unchanged"


def test_on_the_librarys_page_a_pc_is_read_as_a_creature(gm):
    [saved] = gm.client.post("/uploads/library", content=as_file(actor(MAUL))).json()["saved"]
    view = gm.client.get("/stores/inbox/creature", params={"name": saved["name"]}).json()
    assert (view["spec"]["hp"], "Import PCs" in view["warnings"][0]) == (44, True)


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the shared samples are not here")
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("foundry-sefris-level-5", {"level": 5, "ac": 15, "hp": 43, "cha": 17}),
        # Its plate and its shield each have a +1 enchantment, on top of 18 + 2 + 1 for Defense.
        ("foundry-krusk-level-11", {"level": 11, "ac": 23, "hp": 92, "edition": 2024}),
        ("foundry-zanna-level-5", {"level": 5, "ac": 12, "hp": 32, "int": 19, "size": "small"}),
        ("dndbeyond-monk", {"ac": 17, "hp": 67, "current_hp": 58, "dex": 20, "speed_ft": 45}),
    ],
)
def test_the_samples(name, expected):
    [found] = api.import_pcs(SAMPLES / f"{name}.json", dry_run=True)
    assert {key: found[key] for key in expected} == expected


def spent_on_arrival(gm, character):
    return shown(gm, character)["pcs"][0]["wounds"]["spent"]


def test_foundrys_spent_uses_charges_and_hit_dice_come_with_a_newcomer(gm):
    sorcerer = levels("Sorcerer", 5, 6, hitDiceUsed=2)
    font = item("Font of Magic", "feat", uses={"spent": 3})
    usual = {"rarity": "uncommon", "equipped": True}
    wand = item("Wand of Magic Missiles", "equipment", uses={"value": 0, "per": "dawn"}, **usual)
    potions = item("Potion of Healing", "consumable", uses={"spent": 1}, quantity=2, **usual)
    spent = spent_on_arrival(gm, actor(sorcerer, font, wand, potions))
    assert spent == {"d6 hit dice": 2, "sorcery point": 3, "wand of magic missiles": 7}


def test_beyonds_spent_uses_and_hit_dice_come_too_up_to_what_it_has(gm):
    monk = training("Monk", 5, 8) | {"hitDiceUsed": 9}
    used = [{"name": name, "limitedUse": {"numberUsed": 4}} for name in ("Ki Points", "Kite")]
    character = beyond(classes=[monk], actions={"class": used, "item": None})
    assert spent_on_arrival(gm, character) == {"d8 hit dice": 5, "ki": 4}


@pytest.mark.parametrize(("in_the_file", "left"), [(3, 2), (2, 2), (5, 5)])
def test_a_potion_that_was_drunk_is_taken_off_once(gm, plan, in_the_file, left):
    def carrying(count):
        kind = {"type": {"value": "potion"}, "rarity": "common"}
        return actor(item("Potion of Healing", "consumable", quantity=count, **kind))

    [member] = take(gm, plan, carrying(3))["party"]
    plan.edit("wounds", member=member["id"], hp=9, left={"potion of healing": 2})
    [member] = take(gm, plan, carrying(in_the_file))["party"]
    assert (member["hp"], int(member["form"]["left.potion of healing"])) == (9, left)
