# frozen_string_literal: true

# One of the two piles in the middle of the table.
class SpitPile
  def initialize(card)
    @cards = [card]
  end

  def play(card)
    return false unless (card - top_card).abs == 1

    @cards << card
    true
  end

  def new_spit(card)
    @cards << card
  end

  def top_card
    @cards.last
  end

  def to_a
    @cards.dup
  end

  def to_s
    @cards.join(', ')
  end
end

# Tries one card after another, and asks for a new spit after five misses.
class Player
  HAND_SIZE = 5
  PATIENCE = 5

  attr_accessor :hand

  def initialize(game)
    @game = game
    @hand = []
  end

  def play
    @misses = 0
    until hand.empty?
      ask_for_new_spit if @misses == PATIENCE
      hand << @game.draw if hand.size < HAND_SIZE && @game.draw?
      try(hand.pop)
    end
  end

  private

  def ask_for_new_spit
    @game.stuck
    @misses = 0
  end

  def try(card)
    return if @game.spit_on_one(card) || @game.spit_on_two(card)

    hand.unshift(card)
    @misses += 1
  end
end
