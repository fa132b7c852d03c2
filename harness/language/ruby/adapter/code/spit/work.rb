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
      unfit, fit = Part::ALL.partition { |part| @classes[part.kind].is_a?(Fault) }
      unfit.each { |part| Console.tell("unfit #{part.kind}", *@classes[part.kind].lines) }
      fit.each { |part| Console.tell("fit #{part.kind}") }
      @loader.flags.each { |flag| Console.tell('flag', flag) }
      # Last, as it calls the classes, which may never come back.
      fit.each { |part| tell_departures(part) }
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

    def tell_departures(part)
      Departures.of(part, @classes[part.kind]).each { |note| Console.tell('note', note) }
    end
  end
end
