# frozen_string_literal: true

module Testfest
  # Plays one input against a pile or a player. It comes in the canonical spelling, so little is checked.
  class Plays
    # The value, if it is a card. The block says where it came from.
    def self.card(value)
      return value if value.is_a?(Integer) && value.between?(0, 13)

      raise Fault.new('wrong', "#{yield} something that is not a card", "It was #{value.inspect}; a card is 0 to 13.")
    end

    def initialize(document)
      @document = document
      @steps = []
    end

    # The line for the harness, given each kind's class.
    def reply(classes)
      @document.start_with?('<pile') ? pile(classes.fetch('pile')) : solo(classes.fetch('solo'))
      "<results>#{@steps.join}</results>"
    rescue Fault => e
      e.reply(@steps)
    end

    private

    def pile(type)
      pile = calling('SpitPile.new') { type.new(given('first').first) }
      @document.scan(/<(play|new-spit) card="(\d+)"/) do |action, card|
        refused = !accepts?(pile, action, card.to_i)
        keep_company(type)
        @steps << %(<step top="#{top_of(pile)}" refused="#{refused}"/>)
      end
      keep_company(type)
      @steps << %(<end pile="#{list('SpitPile#to_a') { pile.to_a }}"/>)
    end

    def accepts?(pile, action, card)
      return calling('SpitPile#play') { pile.play(card) } if action == 'play'

      lack = Part::PILE.lacking(pile.class, ['new_spit(card)'])
      raise Fault.new('wrong', *lack) if lack.any?

      calling('SpitPile#new_spit') { pile.new_spit(card) }
      true
    end

    def top_of(pile)
      if Part::PILE.mismatch(pile.class, 'top_card')
        Plays.card(list('SpitPile#to_a') { pile.to_a }.split.last&.to_i) { 'SpitPile#to_a ends in' }
      else
        Plays.card(calling('SpitPile#top_card') { pile.top_card }) { 'SpitPile#top_card returned' }
      end
    end

    def keep_company(type)
      Company.use_another_pile(type, given('first').first) unless @document.include?('<play')
    end

    def solo(type)
      table = undealt_table
      player = calling('Player.new') { type.new(table) }
      table.stock.replace(given('stock'))
      calling('Player#hand=') { player.hand = given('hand') }
      Company.use_another_player(type) if second_player?
      @steps << ending(outcome(player), list('Player#hand') { player.hand }, table)
    end

    def second_player?
      given('pile1') == given('pile2') && given('stock').empty?
    end

    # A new player may take its own first hand from the stock, as in a real deal.
    def undealt_table
      Table.new(given('stock') + given('hand').reverse, given('reserve'), given('pile1') + given('pile2'))
    end

    def outcome(player)
      catch(Table) do
        calling('Player#play') { player.play }
        'out'
      end
    end

    def ending(outcome, hand, table)
      stock, reserve, one, two = [table.stock, table.reserve, *table.piles].map { |cards| cards.join(' ') }
      %(<end outcome="#{outcome}" hand="#{hand}" stock="#{stock}" reserve="#{reserve}" pile1="#{one}" pile2="#{two}"/>)
    end

    def given(attribute)
      @document[/ #{attribute}="([^"]*)"/, 1].split.map(&:to_i)
    end

    # The cards that a method returns, as an answer writes them.
    def list(method, &call)
      cards = calling(method, &call)
      unless cards.is_a?(Array)
        raise Fault.new('wrong', "#{method} must return an array", "It returned #{cards.inspect}.")
      end

      cards.map { |card| Plays.card(card) { "#{method} holds" } }.join(' ')
    end

    def calling(method)
      yield
    rescue Fault
      raise
    rescue Exception => e # rubocop:disable Lint/RescueException
      raise Fault.raised(method, e)
    end
  end
end
