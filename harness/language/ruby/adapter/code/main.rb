# frozen_string_literal: true

# Speaks XML for a submission's SpitPile and Player. With `examine` it tells the harness which
# inputs they can answer; with `answer` it answers one document after another.

require_relative 'company'
require_relative 'console'
require_relative 'departures'
require_relative 'fault'
require_relative 'hooks'
require_relative 'loader'
require_relative 'part'
require_relative 'patience'
require_relative 'plays'
require_relative 'statement'
require_relative 'table'

# Holds the adapter, so that no name of a submission's can clash with it.
module Testfest
  # A case's process exits with this once it has replied.
  REPLIED = 86

  class << self
    def examine
      tell 'begun'
      loader = Loader.new(Patience.new(examining: true))
      classes = load_classes(loader)
      classes.each { |kind, found| tell found.is_a?(Fault) ? "unfit #{kind}\t#{found.fields}" : "fit #{kind}" }
      loader.flags.each { |flag| tell "flag\t#{flag}" }
      # Last, as it calls the classes, which may never come back.
      Part::ALL.each { |part| tell_departures(part, classes[part.kind]) }
    end

    def answer
      classes = load_classes(Loader.new(Patience.new(examining: false)))
      while (document = Console.next_document)
        # A process of its own, so that no case finds what another left in a class or a global.
        _, status = Process.wait2(fork { answer_one(document, classes) })
        next if status.exitstatus == REPLIED

        Console.reply Fault.new('crash', 'Ruby ended in the middle of the case', status.to_s[/pid \d+ (.*)/, 1]).reply
      end
    end

    private

    def tell(fields)
      Console.reply "testfest\t#{fields}"
    end

    def tell_departures(part, found)
      Departures.of(part, found).each { |note| tell "note\t#{note.tr("\t\r\n", ' ')}" } unless found.is_a?(Fault)
    end

    # For each kind of input, its class or else the fault that stands in the way.
    def load_classes(loader)
      classes = Part::ALL.to_h do |part|
        [part.kind, part.find(loader)]
      rescue Fault => e
        [part.kind, e]
      end
      loader.load_rest
      classes
    end

    def answer_one(document, classes)
      Console.renew
      Console.reply Plays.new(document).reply(classes)
      Process.exit!(REPLIED)
    end
  end
end

Testfest::Console.take_over
ARGV.shift == 'examine' ? Testfest.examine : Testfest.answer
# No at_exit of the submission's is run.
Process.exit!(0)
