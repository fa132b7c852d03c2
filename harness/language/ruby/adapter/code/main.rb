# frozen_string_literal: true

# With `serve`, answers the harness's requests, as harness/language/protocol.rs has them.
# With `examine`, tells the harness what the submission can answer. Next comes `calls` or `spit`.

require 'json'
require_relative 'console'
require_relative 'hooks'
require_relative 'loader'
require_relative 'members'
require_relative 'patience'
require_relative 'source_file'
require_relative 'statement'
require_relative 'traces'

# Holds the adapter, so that no name of a submission's can clash with it.
module Testfest
  # A case's process exits with this once it has replied.
  REPLIED = 86

  class << self
    def examine(work)
      Console.tell('begun')
      work.new(Loader.new(Patience.new(examining: true))).examine
    end

    def serve(work)
      while (request = Console.next_request)
        answer(work, request.last) unless request.first == 'ready'
        Console.record('end')
      end
    end

    private

    # In a process of its own, so that no case finds what another left in a class or a global.
    def answer(work, request)
      @loaded ||= work.new(Loader.new(Patience.new(examining: false)))
      @traces ||= Traces.new
      is_tidy = @traces.watch do
        _, status = Process.wait2(Process.fork { answer_and_exit(request) })
        @loaded.report_ending(status) unless status.exitstatus == REPLIED
      end
      Console.record('spent') unless is_tidy
    end

    def answer_and_exit(request)
      @loaded.answer(request)
      Process.exit!(REPLIED)
    rescue SystemExit => e
      Process.exit!(e.status)
    end
  end
end

task, name = ARGV.shift(2)
require_relative "#{name}/work"
Testfest::Console.take_over
Testfest.public_send(task, Testfest.const_get(name.capitalize))
# No at_exit of the submission's is run.
Process.exit!(0)
