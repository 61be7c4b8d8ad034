"""Every use case, by its name."""

from knockabout.app import backups, campaign, editor, fights, library, own, plans, players, tools
from knockabout.app.use_case import UseCase

USE_CASES = {
    one.name: one
    for module in (backups, campaign, editor, fights, library, own, plans, players, tools)
    for one in vars(module).values()
    if isinstance(one, UseCase)
}
