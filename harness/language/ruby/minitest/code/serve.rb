# frozen_string_literal: true

# The adapter for Minitest and Test::Unit: one interpreter, and a fork for each test.
# The arguments are the program's files. With none, it only tells whether a framework is there.

exit(%w[minitest test/unit].any? { |name| Gem.find_files(name).any? }) if ARGV.empty?

require 'json'
require_relative 'files'
require_relative 'frameworks'
require_relative 'prying'

# Holds the adapter, so that no name of a program's can clash with it.
module Testfest
  # Answers the harness's requests, as harness/language/framework.rs has them.
  class Server
    def initialize(sources)
      @requests, @replies = [$stdin, $stdout].map(&:dup)
      $stdin.reopen(File::NULL)
      $stdout.reopen($stderr)
      @replies.sync = $stdout.sync = true
      @files = Files.new(sources)
    end

    def serve
      while (line = @requests.gets)
        @mark, request = line.split(' ', 2)
        task, *details = JSON.parse(request)
        task == 'load' ? prepare(*details) : test(details.first.to_i)
        say('end')
      end
    end

    private

    def say(record)
      @replies.write("#{@mark} #{record}\n")
    end

    def prepare(is_confined, methods, contents)
      @methods = methods
      @files.write(contents)
      @prying = is_confined && Prying.first_in(@files)
      Frameworks.require_for(@files.code.values.join)
      @state = @files.state
    end

    def test(index)
      say("value twin #{@files.twin}") if @files.twin
      return say(raised('', 'prying', '', [@prying])) if @prying

      report(Process.wait2(Process.fork { answer_and_exit(index) }).last)
    end

    def report(status)
      say("killed #{status.termsig}") if status.signaled?
      say("exited #{status.exitstatus}") if status.exitstatus&.positive?
      say('spent') if @files.state != @state
    end

    # No at_exit is run.
    def answer_and_exit(index)
      @requests.close
      say(unloaded || outcome(index))
      say('spent') if children?
      Process.exit!(0)
    rescue SystemExit => e
      Process.exit!(e.status)
    end

    def children?
      Process.wait(-1, Process::WNOHANG) || true
    rescue Errno::ECHILD
      false
    end

    def unloaded
      Frameworks.keep { @files.load_tests }
      nil
    rescue ScriptError, StandardError, SystemStackError => e
      raised('', 'unfit', "#{e.class}: #{@files.shown(e.message)}", e.backtrace)
    end

    def outcome(index)
      results = Frameworks.run { |method| index_of(method) == index }
      # A program cannot excuse itself.
      kind, error, message = results.find { |its, cause| its == :skip ? @files.in_program?(cause) : its != :pass }
      return passed(results) unless kind

      raised(error.class.name.to_s, kind == :assertion ? 'assertion' : 'error', message, error.backtrace)
    end

    def passed(results)
      skipped = results.count { |its, _| its == :skip }
      skipped == results.size ? 'value skipped' : "value passed #{skipped}"
    end

    def index_of(method)
      file, line = method.source_location
      (file == @files.first && @methods.index { |_, _, start| start.to_i == line }) || (@methods.size - 1)
    end

    def raised(name, kind, message, backtrace)
      message = @files.shown(message)[0, 4000]
      "raised #{JSON.generate(classes: [name, kind], message: message, frames: @files.frames(backtrace))}"
    end
  end
end

Testfest::Server.new(ARGV.slice!(0..-1)).serve
Process.exit!(0)
