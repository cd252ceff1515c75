"""Facts written by hand, so that the referee is tested with no simulator and no network."""

from firmware.sensing.facts import Cause, Episode, Falling, Reweighed, Touch

_RULED_OUT = 12.0


def _described(t_s, stage, cause, rivals):
    costs = dict.fromkeys(Cause, _RULED_OUT) | {cause: 0.0} | {Cause(name): c for name, c in rivals.items()}
    return {
        "stage": stage,
        "began_s": t_s - 0.3,
        "likeliest": cause,
        "costs": costs,
        "handled": Touch(t_s - 0.3, t_s),
        "onset_s": t_s - 0.1,
        "hand_elsewhere_s": None,
    }


def episode(t_s, stage, step, cause=Cause.HAND, kind=Episode, error=0.02, held=_RULED_OUT, **rivals):
    """It ends at that time. Each rival cause is named with its cost."""
    described = _described(t_s, stage, cause, rivals)
    return kind(
        at_s=t_s + (1 if kind is Reweighed else 0.2),
        weight=0.0,
        step=step,
        error=error,
        shape_costs=described["costs"],
        held_cost=held,
        **described,
    )


def falling(t_s, stage, depth, **rivals):
    return Falling(at_s=t_s, depth=depth, **_described(t_s, stage, Cause.FALL, rivals))


class Listening:
    """Feeds a referee, lets time pass, and keeps every call with its time."""

    def __init__(self, referee):
        self.referee, self.now_s = referee, 0.0
        self.made, self.withdrawn = [], []

    @property
    def story(self):
        return self.referee.story

    def hear(self, *facts):
        for fact in facts:
            self.until(fact.at_s)
            self.referee.hear(fact)
            self._decide()
        return self

    def until(self, t_s):
        while self.now_s < t_s:
            self.now_s = min(self.now_s + 0.05, t_s)
            self._decide()
        return self

    def calls(self):
        return [(call.kind.name, call.stage) for _, call in self.made]

    def _decide(self):
        if calls := self.referee.decide(self.now_s):
            self.made += [(self.now_s, call) for call in calls.made]
            self.withdrawn += [(self.now_s, call) for call in calls.withdrawn]
