# frozen_string_literal: true

module Testfest
  # A second pile or player, used beside the one that a case is about, so that shared state shows.
  # src/spit/company.rs has the same for Rust. What goes wrong in the second is for other cases to find.
  module Company
    class << self
      def use_another_pile(type, first)
        rank = first < 7 ? 9 : 3
        quietly { type.new(rank).play(rank + 1) }
      end

      # It goes out with four misses counted.
      def use_another_player(type)
        quietly do
          player = type.new(Table.new([], [], [7, 10]))
          player.hand = [6, 2, 3, 4, 5]
          catch(Table) { player.play }
        end
      end

      private

      def quietly
        yield
      rescue StandardError, SystemExit
        nil
      end
    end
  end
end
