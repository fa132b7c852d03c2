# frozen_string_literal: true

module Testfest
  # Why the classes give no answer: a cause on one line, and any lines of detail.
  class Fault < StandardError
    MOST_FRAMES = 6
    VERDICTS = { NoMemoryError => 'memory-limit' }.freeze

    attr_reader :lines

    # The fault of a method that raised, or that called exit.
    def self.raised(method, error)
      return new('crash', "#{method} called exit", *frames(error)) if error.is_a?(SystemExit)

      message = error.message.lines.first(3).map(&:chomp)
      new(VERDICTS.fetch(error.class, 'crash'), "#{method} raised #{error.class}", *message, *frames(error))
    end

    # The innermost calls in the submission's own code.
    def self.frames(error)
      Hooks.loader.own_frames(error).first(MOST_FRAMES).map { |frame| "  at #{frame}" }
    end

    def initialize(verdict, *lines)
      super(lines.first)
      @verdict = verdict
      @lines = lines.compact
    end

    # What is sent in the place of an answer, after any steps that were finished.
    def reply(steps = [])
      "#{"<results>#{steps.join}</results>" unless steps.empty?}testfest-fault\t#{@verdict}\t#{Console.fields(@lines)}"
    end
  end
end
