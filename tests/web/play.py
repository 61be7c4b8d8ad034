"""A GM who runs whole turns for the players, and keeps count of the inputs that each action takes."""

from tests.web.gm import Gm


class Play(Gm):
    def __init__(self, page, touch=False):
        super().__init__(page, touch)
        self.inputs = {}  # that it took to declare each action
        self.asked = []  # since the last action was declared

    def use(self, name, *steps, say=None):
        """A step is a square, a creature's id, a button's name, or a list's label and its entry."""
        self.start_counting()
        if name:
            self._pause()
            action = self.page.locator(f'.action[data-key="{name}"]')
            (action.tap if self.touch else action.click)()
            self.taps += 1
            self.wait()
        for step in steps:
            self._take(step)
        assert self.notice == ""
        self.inputs[name or "attack"] = self.taps
        self.answer(say or {})

    def _take(self, step):
        if isinstance(step, tuple):
            self.taps += 2
            self.page.get_by_label(step[0], exact=True).select_option(step[1])
            self.wait()
        elif step.islower():
            self.tap(self.square_of(step))
        elif step[1:].isdecimal():
            self.tap(step)
        else:
            self.press(step, within=".side")

    def answer(self, say):
        """`say` has answers by words in their questions. Other dice are rolled, and offers declined."""
        self.asked = []
        while question := self.question:
            self.asked.append(question)
            answer = next((say[words] for words in say if words in question), None)
            if isinstance(answer, int):
                self.enter(answer)
            elif answer:
                self._take(answer)
            elif self.page.locator('#prompt [aria-keyshortcuts="R"]').count():
                self.type("r")
            else:
                self._pause()
                self.page.locator("#prompt .options > button").last.click()
                self.wait()
            assert self.notice == ""

    def next_turn(self, say=None):
        self.type("t")
        self.answer(say or {})
