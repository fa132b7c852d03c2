# frozen_string_literal: true

module Testfest
  # Where a class that can be checked is not as the assignment has it. Each is a note for its author.
  module Departures
    class << self
      def of(part, type)
        [nesting(part.class_name, type), *(of_pile(type) if part.kind == 'pile')].compact
      end

      private

      def nesting(name, type)
        return if Object.const_defined?(name)

        "#{name} is #{type}, inside a module, where the assignment's own tests would not find it"
      end

      def of_pile(type)
        top = 'SpitPile has no public top_card, so the last card of to_a is taken for it'
        [(top if Part::PILE.mismatch(type, 'top_card')), spelling(type)]
      end

      def spelling(type)
        wanted = 'the assignment\'s own tests expect "2, 3" of a pile with a 3 on a 2'
        return "SpitPile has no to_s of its own: #{wanted}" if Object <= type.instance_method(:to_s).owner

        shown = shown_pile(type)
        "SpitPile#to_s gives #{shown.inspect}: #{wanted}" unless shown.nil? || shown == '2, 3'
      end

      # Nil if the pile is faulty in a way that the cases will show.
      def shown_pile(type)
        Timeout.timeout(Patience::SECONDS) do
          pile = type.new(2)
          pile.play(3)
          pile.to_s if pile.to_a == [2, 3]
        end
      rescue StandardError, SystemExit, SystemStackError
        nil
      end
    end
  end
end
