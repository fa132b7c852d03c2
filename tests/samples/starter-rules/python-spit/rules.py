"""The Python starter's rules of Spit, filled in."""

from model import Outcome, Player, Status


class Pile:
    def __init__(self, first: int) -> None:
        self.cards = [first]

    def takes(self, card: int) -> bool:
        return abs(card - self.cards[-1]) == 1

    def play(self, card: int) -> bool:
        if taken := self.takes(card):
            self.cards.append(card)
        return taken

    def new_spit(self, card: int) -> None:
        self.cards.append(card)


def can_draw(player: Player) -> bool:
    return len(player.hand) < 5 and bool(player.stock)


def play_alone(player: Player, pile1: Pile, pile2: Pile) -> Outcome:
    print("A debugging print, which must not reach the answer.")
    misses = 0
    while player.hand:
        if misses == 5:
            if not player.reserve:
                return Outcome.BLOCKED
            pile1.new_spit(player.reserve.pop())
            misses = 0
        if can_draw(player):
            player.hand.append(player.stock.pop())
        card = player.hand.pop()
        if not (pile1.play(card) or pile2.play(card)):
            player.hand.insert(0, card)
            misses += 1
    return Outcome.OUT


class Game:
    def __init__(self, players: list[Player], piles: list[Pile]) -> None:
        self.players, self.piles = players, piles
        self.status = Status.PLAYING
        self.stuck: set[int] = set()

    def play(self, who: int, card: int, pile: int) -> bool:
        hand, stock = self.players[who].hand, self.players[who].stock
        if self.over() or card not in hand or not self.piles[pile].play(card):
            return False
        hand.remove(card)
        self.stuck.discard(1 - who)
        if not hand and not stock:
            self.status = (Status.WON1, Status.WON2)[who]
        return True

    def draw(self, who: int) -> bool:
        player = self.players[who]
        if self.over() or not can_draw(player):
            return False
        player.hand.append(player.stock.pop())
        return True

    def declare_stuck(self, who: int) -> bool:
        player = self.players[who]
        can_play = any(pile.takes(card) for pile in self.piles for card in player.hand)
        if self.over() or can_play or can_draw(player):
            return False
        self.stuck.add(who)
        if len(self.stuck) == 2:
            self.stuck.clear()
            if player.reserve:
                for owner, pile in zip(self.players, self.piles):
                    pile.new_spit(owner.reserve.pop())
            else:
                self.status = Status.STALEMATE
        return True

    def over(self) -> bool:
        return self.status is not Status.PLAYING
