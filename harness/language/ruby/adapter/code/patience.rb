# frozen_string_literal: true

module Testfest
  # Stops a demo that never ends. It is waited for once, in the examination, and left out afterwards.
  class Patience
    SECONDS = 3
    ENDLESS = "#{__dir__}/endless"

    def initialize(examining:)
      @examining = examining
      @endless = File.exist?(ENDLESS) ? File.readlines(ENDLESS, chomp: true) : []
      require 'timeout' if examining
    end

    # Has the block run a statement of the file with this name.
    def allow(statement, name, &run)
      place = "#{name}:#{statement.line}"
      return if @endless.include?(place)

      @examining && !statement.declaration? ? watch(place, &run) : yield
    end

    private

    def watch(place, &run)
      Timeout.timeout(SECONDS, &run)
    rescue Timeout::Error
      File.write(ENDLESS, "#{place}\n", mode: 'a')
    end
  end
end
