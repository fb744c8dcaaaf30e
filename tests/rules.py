"""Running a game's rules with scripted dice, without a campaign."""

from critical_table.engine.exact import preview
from critical_table.engine.figures import THE_GM
from critical_table.engine.scripted import Scripted
from critical_table.kit import View, Viewer, clone


class Play:
    """A game's state with moves made on it as the table makes them: all or nothing, then settled.

    A move replaces `state`, so look figures up again after each: `play["Tara"]`.
    """

    def __init__(self, game, content=None):
        self.game = game
        self.state = game.state_type()
        self.content = game.library(content)

    def __getitem__(self, name):
        return next(each for each in self.state.figures() if name in (each.name, each.id))

    def viewer(self, as_=None):
        return Viewer(own=frozenset({self[as_].id})) if as_ else THE_GM

    def context(self, dice=(), answers=(), seed=0):
        """For calling a rule function directly, on the state itself."""
        return Scripted(self.game, self.state, self.content, dice=dice, answers=answers, seed=seed)

    def do(self, action, /, *, dice=(), answers=(), as_=None, seed=0, **args):
        """Every die and answer must be used. `dice=None` rolls seeded dice. Returns the context."""
        ctx = Scripted(
            self.game, clone(self.state), self.content, dice=dice, answers=answers, seed=seed, by_gm=not as_
        )
        self.game.perform(ctx, action, args, self.viewer(as_))
        ctx.finish()
        self.state = ctx.state
        return ctx

    def preview(self, action, /, *, as_=None, **args):
        def rule(ctx):
            self.game.perform(ctx, action, args, self.viewer(as_))

        outcomes = self.game.actions[action].outcomes
        return preview(self.game, self.state, self.content, rule, outcomes, by_gm=not as_)

    def view(self, as_=None):
        viewer = self.viewer(as_)
        return View(gm=viewer.gm, own=viewer.own, state=self.state, content=self.content)
