# frozen_string_literal: true

module Testfest
  # The game that a Player is given. Its piles are our own, so that the player is judged alone.
  class Table
    attr_reader :stock, :reserve, :piles

    def initialize(stock, reserve, firsts)
      @stock = stock
      @reserve = reserve
      @piles = firsts.map { |card| [card] }
    end

    def spit_on_one(card)
      spit_on(@piles[0], card, __method__)
    end

    def spit_on_two(card)
      spit_on(@piles[1], card, __method__)
    end

    def draw
      @stock.pop
    end

    def draw?
      !@stock.empty?
    end

    # A player has no way to learn that the reserve is empty, so the game stops it.
    def stuck
      throw Table, 'blocked' if @reserve.empty?

      @piles[0].push(@reserve.pop).last
    end

    def inspect
      'the game, which has spit_on_one, spit_on_two, draw, draw? and stuck'
    end

    private

    def spit_on(pile, card, method)
      Plays.card(card) { "the player gave #{method}" }
      fits = (pile.last - card).abs == 1
      pile.push(card) if fits
      fits
    end
  end
end
