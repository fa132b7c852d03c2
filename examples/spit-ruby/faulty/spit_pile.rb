# frozen_string_literal: true

# A pile that only takes cards in sequence.
class SpitPile
  def initialize(card)
    @pile = [card]
  end

  def play(card)
    if card == top_card + 1 || card == top_card - 1
      @pile.push(card)
      true
    else
      false
    end
  end

  def new_spit(card)
    @pile.push(card)
  end

  def top_card
    @pile[-1]
  end

  def to_a
    @pile
  end

  def to_s
    @pile.join(', ')
  end
end
