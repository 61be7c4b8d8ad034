"""A GM who runs whole turns for the players, and counts the inputs that each action takes."""

from tests.web.gm import Gm
from tests.web.hurry import pause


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
            self.press(step, within=":is(#prompt, #tool)")

    def answer(self, say):
        """By words in each question. Other dice are rolled, and other offers declined."""
        self.asked = []
        while question := self.question:
            self.asked.append(question)
            said = [answer for words, answer in say.items() if words in question]
            answer = next(filter(self._fits, said), None)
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

    def _fits(self, answer):
        is_a_button = isinstance(answer, str) and not answer[1:].isdecimal()
        return not is_a_button or self.button(answer, within="#prompt").count()

    def _pause(self):
        pause(self.page)  # with a mouse too, since the next button may be where the last one was

    def next_turn(self, say=None):
        self.type("t")
        self.answer(say or {})
