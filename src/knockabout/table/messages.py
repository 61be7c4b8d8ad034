"""What a GM can ask of the table. A command is one undoable step, and a control steers those."""

from typing import Annotated, Literal

from pydantic import Field

from knockabout.formats.attack import DEADLINES, AttackSpec, SaveSpec
from knockabout.formats.base import FileModel, Label, Name, Whole, one_of
from knockabout.formats.battlemap import SquareSpec
from knockabout.formats.encounter import MOST_CREATURES, PlacedCreature
from knockabout.formats.values import Bonus, Condition, Points
from knockabout.table.audience import Allegiance

Coordinate = Annotated[Whole, Field(ge=0, le=10_000)]
Position = tuple[Coordinate, Coordinate]
Height = Annotated[Whole, Field(ge=-100_000, le=100_000)]
Direction = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
Creatures = Annotated[list[Name], Field(max_length=MOST_CREATURES)]


class Start(FileModel):
    type: Literal["start"]


class NextTurn(FileModel):
    type: Literal["next"]


class Use(FileModel):
    """An attack, a spell or a feature. An area hits all who are in it, unless there are targets."""

    type: Literal["use"]
    actor: Name
    action: Label
    targets: Creatures = []
    aim: Position | None = None
    manner: str = ""
    slot: Annotated[Whole, Field(ge=0, le=9)] = 0
    option: Annotated[str, Field(max_length=200)] = ""  # such as "enlarge"
    form: Annotated[str, Field(max_length=200)] = ""  # a monster, for a shape or a summons
    amount: Annotated[Whole, Field(ge=0, le=1000)] = 0  # of an action that takes one. 0: as fits
    direction: Direction | None = None
    edge: Literal["advantage", "disadvantage"] | None = None  # for a cause that we cannot see
    from_afar: bool = False  # with no map: thrown, or at the end of its reach


class Improvise(FileModel):
    """Anything that we do not model. With no actor and no direction, it moves nobody."""

    type: Literal["improvise"]
    actor: Name | None = None
    attack: AttackSpec
    targets: Creatures = []
    aim: Position | None = None
    direction: Direction | None = None


class TakeStandardAction(FileModel):
    type: Literal["deed"]
    actor: Name
    deed: Name
    target: Name | None = None


class Move(FileModel):
    """By the rules. With `fly_to_ft` it flies to that height, and with `jump` steps off an edge."""

    type: Literal["move"]
    actor: Name
    to: Position
    fly_to_ft: Height | None = None
    jump: bool = False


class Stand(FileModel):
    type: Literal["stand"]
    actor: Name


class Place(FileModel):
    """By the GM's hand: through walls, for free, and back from out of the fight."""

    type: Literal["place"]
    creature: Name
    to: Position | None = None


class Edit(FileModel):
    type: Literal["edit"]
    creature: Name
    hp: Points | None = None
    temp_hp: Points | None = None
    altitude_ft: Height | None = None
    initiative: Bonus | None = None
    exhaustion: Annotated[Whole, Field(ge=0, le=6)] | None = None
    hidden: bool | None = None
    known_as: Annotated[str, Field(max_length=200)] | None = None  # to the players. "": its name
    seems: Allegiance | Literal[""] | None = None  # to the players. "": as its attacks show
    has_reaction: bool | None = None
    concentrating: Annotated[str, Field(max_length=200)] | None = None
    life: Literal["dead", "dying", "stable"] | None = None
    uses_left: dict[Name, Annotated[Whole, Field(ge=0)]] = {}


class AddCondition(FileModel):
    type: Literal["add-condition"]
    creature: Name
    condition: Condition
    source: Name | None = None
    until: Annotated[str, one_of("deadline", DEADLINES)] | None = None
    rounds: Annotated[Whole, Field(ge=0, le=100_000)] = 0
    save_ends: SaveSpec | None = None
    concentration: bool = False  # the source's


class EndCondition(FileModel):
    type: Literal["end-condition"]
    creature: Name
    name: Label


class EndZone(FileModel):
    type: Literal["end-zone"]
    name: Label
    at: Position | None = None  # a square of it, to tell two of one name apart


class Reorder(FileModel):
    type: Literal["reorder"]
    creature: Name
    by: Literal[-1, 1]


class Reinforce(FileModel):
    type: Literal["reinforce"]
    creature: PlacedCreature


class Remove(FileModel):
    type: Literal["remove"]
    creature: Name


class Paint(FileModel):
    type: Literal["paint"]
    corner: Position
    opposite: Position
    square: SquareSpec


class ToggleDoor(FileModel):
    type: Literal["door"]
    at: Position
    side: Literal["north", "west"]


class DamageObject(FileModel):
    type: Literal["damage-object"]
    at: Position
    amount: Points


class EndFight(FileModel):
    type: Literal["end"]


class PassHours(FileModel):
    type: Literal["hours"]
    hours: Annotated[Whole, Field(ge=1, le=1000)]


class MakeRuling(FileModel):
    type: Literal["ruling"]
    ruling: Name


AnyCommand = (
    Start
    | NextTurn
    | Use
    | Improvise
    | TakeStandardAction
    | Move
    | Stand
    | Place
    | Edit
    | AddCondition
    | EndCondition
    | EndZone
    | Reorder
    | Reinforce
    | Remove
    | Paint
    | ToggleDoor
    | DamageObject
    | EndFight
    | PassHours
    | MakeRuling
)
Command = Annotated[AnyCommand, Field(discriminator="type")]


class Reply(FileModel):
    """To one question: a total, the faces, a ruling, a choice or, with none, "roll for me"."""

    question: Annotated[str, Field(max_length=500)]
    total: Annotated[Whole, Field(ge=-1000, le=100_000)] | None = None
    faces: Annotated[list[Whole], Field(max_length=500)] | None = None
    ruling: Label | None = None
    choice: Label | None = None
    remember: bool = False  # give this answer whenever this creature is offered this reaction


class Respond(FileModel):
    type: Literal["answer"]
    replies: Annotated[list[Reply], Field(max_length=2 * MOST_CREATURES)] = []
    roll_the_rest: bool = False


class Redirect(FileModel):
    """Sends the push of the blow under way, or of the last one, another way."""

    type: Literal["redirect"]
    direction: Direction


class Rewind(FileModel):
    """`back` takes back one answer. `undo` takes back a whole command, finished or not."""

    type: Literal["back", "undo", "redo"]


class Preferences(FileModel):
    """Who rolls for each side, and standing answers, by creature and then by reaction."""

    type: Literal["preferences"] = "preferences"
    app_rolls_for: Creatures = []
    reactions: dict[Name, dict[Name, Literal["always", "never"]]] = {}
    # A message that leaves these two out leaves them as they are.
    hide_until_first_turn: bool = False
    show_players: bool | None = None  # None: from when initiative is rolled


Message = Annotated[
    AnyCommand | Respond | Redirect | Rewind | Preferences, Field(discriminator="type")
]


class Request(FileModel):
    message: Message
    anyway: bool = False  # over the rules' objections
    meanwhile: Literal["wait", "cancel"] | None = None  # if a question is open
