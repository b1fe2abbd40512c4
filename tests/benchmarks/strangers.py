"""Opponents that share no code and no values with the built-in bots.

They follow the rules of thumb of a keen adult: buy everything, reach three houses fast, and never
hand a rival a colour group cheaply. The hard bot is measured against them, never tuned.
"""

import monopoly_panel as mp


class Regular:
    """It swaps a group for a group, and wants four times the price for a last street."""

    last_street_offers = (2,)

    @property
    def name(self):
        return type(self).__name__

    def choose(self, game):
        self.game, self.state, self.spaces = game, game.state, game.board.spaces
        self.me, self.family = game.state.players[game.waiting_on], game.board.family
        moves = getattr(self, f"in_{game.phase}")()
        return next(move for move in moves if game.why_not(move) is None)

    def do(self, verb, position=None, **details):
        return mp.Action(self.me.seat, verb, position, **details)

    def power(self, deeds):
        """The rents of its whole groups, at three houses."""
        groups = self.game.board.groups_in(deeds)
        return sum(self.spaces[at].rents[3] for group in groups for at in group)

    def face(self, assets):
        return sum(
            self.spaces[at].price // (2 if at in self.state.mortgaged else 1) for at in assets
        )

    @property
    def in_danger(self):
        return any(at not in self.me.assets for at in self.state.built)

    @property
    def spare(self):
        return self.me.cash - self.game.board.start_money // (6 if self.in_danger else 15)

    @property
    def loose(self):
        owned = self.me.assets.difference(self.state.mortgaged, *self.me.groups)
        return sorted(owned, key=lambda at: (self.spaces[at].type == "station", at))

    def is_key(self, position):
        """Whether it is the last street of a group, for anyone."""
        rest = self.family[position] - {position}
        return self.spaces[position].type == "street" and any(
            rest <= player.assets for player in self.game.state.players
        )

    def in_roll(self):
        if self.me.in_jail and not self.in_danger:
            yield from (self.do("use_jail_card"), self.do("pay_bail"))
        yield self.do("roll")

    def in_buy(self):
        position = self.me.position
        price = self.spaces[position].price
        if self.is_key(position):
            yield self.do("buy")
            if self.me.cash + self.face(self.loose) // 2 >= price:
                yield from (self.do("mortgage", at) for at in self.loose)
        elif self.spare >= price:
            yield self.do("buy")
        yield from (self.do("auction"), self.do("skip"))

    def in_auction(self):
        auction = self.state.auction
        price = self.spaces[auction.position].price
        limit = 2 * price if self.is_key(auction.position) else min(price, self.spare)
        bid = next((action for action in self.game.legal_actions() if action.do == "bid"), None)
        if bid and auction.price + bid.step <= limit:
            yield bid
        yield self.do("pass")

    def in_debt(self):
        yield self.do("pay_debt")
        yield from (self.do("mortgage", at) for at in (*self.loose, *sorted(self.me.assets)))
        tallest = sorted(self.me.assets, key=lambda at: (-self.state.buildings[at], at))
        yield from (self.do("sell", at) for at in tallest)
        yield self.do("bankrupt")

    def in_end(self):
        if self.game.memory.last_offer_turn != self.state.turns:
            yield from (offer for offer in self.offers() if offer not in self.game.memory.declined)
        yield from self.improvements()
        yield self.do("end_turn")

    def sites(self):
        """Streets to improve: three houses everywhere first, a group at a time, and evenly."""
        levels = self.state.buildings

        def order(at):
            street = self.spaces[at]
            payoff = sum(self.spaces[position].rents[3] for position in self.family[at])
            return levels[at] >= 3, -payoff / (street.house_cost or 1), levels[at], -at

        streets = (at for group in self.me.groups for at in group)
        return sorted((at for at in streets if levels[at] < 5), key=order)

    def improvements(self):
        for at in self.sites() or sorted(self.me.assets & self.state.mortgaged):
            if at in self.state.mortgaged and self.spare >= self.spaces[at].price * 0.55:
                yield self.do("unmortgage", at)
            elif self.spare >= self.spaces[at].house_cost:
                yield self.do("build", at)

    def offers(self):
        for rival in self.game.state.players:
            shared = [
                group
                for group in self.game.board.groups
                if group <= self.me.assets | rival.assets
                and group & self.me.assets
                and group & rival.assets
                and rival is not self.me
            ]
            for mine in sorted(shared, key=self.power, reverse=True):
                take = mine & rival.assets
                for theirs in shared:
                    if theirs != mine and self.power(theirs) <= self.power(mine):
                        boot = (self.power(mine) - self.power(theirs)) // 4
                        yield from self.offer(rival, theirs & self.me.assets, take, boot)
                if len(take) == 1:
                    for times in self.last_street_offers:
                        yield from self.offer(rival, (), take, times * self.face(take))

    def offer(self, rival, give, take, cash):
        if cash <= max(0, self.spare):
            yield self.do(
                "offer", to=rival.seat, give=mp.Bundle(cash, give), take=mp.Bundle(0, take)
            )

    def in_trade(self):
        offer = self.state.offer
        rival, gets, gives = (
            self.game.state.players[offer.seat],
            offer.give.assets,
            offer.take.assets,
        )
        mine, theirs = (
            self.power(side.assets.union(more).difference(less)) - self.power(side.assets)
            for side, more, less in ((self.me, gets, gives), (rival, gives, gets))
        )
        if mine > 0:
            wanted = self.face(gives) - self.face(gets) + (theirs - mine) // 3
        else:
            wanted = (4 if theirs > 0 else 2) * self.face(gives) - self.face(gets) - mine
        income = offer.give.cash - offer.take.cash
        if income >= wanted and (income >= 0 or self.spare + income >= 0):
            yield self.do("accept")
        yield self.do("decline")


class NeverTrades(Regular):
    def offers(self):
        return ()

    def in_trade(self):
        yield self.do("decline")


class PaysWell(Regular):
    """It goes up to six times the price for the last street of a group."""

    last_street_offers = (3, 4, 6)


class MortgagesAll(Regular):
    """While there is a house to build, it keeps no cash and no loose asset."""

    @property
    def spare(self):
        return self.me.cash if self.sites() else super().spare

    def improvements(self):
        yield from super().improvements()
        if self.sites():
            yield from (self.do("mortgage", at) for at in self.loose)


class Child(Regular):
    """It buys and builds whenever it has the cash, and takes any trade that looks even."""

    in_danger = False

    @property
    def spare(self):
        return self.me.cash

    def is_key(self, position):
        return False

    def in_trade(self):
        give, take = self.state.offer.give, self.state.offer.take
        if give.cash + self.face(give.assets) >= take.cash + self.face(take.assets):
            yield self.do("accept")
        yield self.do("decline")
