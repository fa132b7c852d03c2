# frozen_string_literal: true

require_relative 'company'
require_relative 'departures'
require_relative 'fault'
require_relative 'part'
require_relative 'plays'
require_relative 'table'

module Testfest
  # Speaks XML for a submission's SpitPile and Player.
  class Spit
    def initialize(loader)
      @loader = loader
      # For each kind of input, its class or else the fault that stands in the way.
      @classes = Part::ALL.to_h do |part|
        [part.kind, part.find(loader)]
      rescue Fault => e
        [part.kind, e]
      end
      loader.load_rest(Part::CLASS_NAMES)
    end

    def examine
      @classes.each { |kind, found| tell_fitness(kind, found) }
      @loader.flags.each { |flag| Console.tell('flag', flag) }
      # Last, as it calls the classes, which may never come back.
      Part::ALL.each { |part| tell_departures(part, @classes[part.kind]) }
    end

    def answer(document)
      Console.renew_aside
      Console.record("answer #{Plays.new(document).reply(@classes)}")
    end

    def report_ending(status)
      fault = Fault.new('crash', 'Ruby ended in the middle of the case', status.to_s[/pid \d+ (.*)/, 1])
      Console.record("answer #{fault.reply}")
    end

    private

    def tell_fitness(kind, found)
      found.is_a?(Fault) ? Console.tell("unfit #{kind}", *found.lines) : Console.tell("fit #{kind}")
    end

    def tell_departures(part, found)
      Departures.of(part, found).each { |note| Console.tell('note', note) } unless found.is_a?(Fault)
    end
  end
end
