# frozen_string_literal: true

# The adapter for Minitest and Test::Unit: one interpreter, a fork that loads each file, and a fork of that for each
# test. The program runs only in the forks, which never see a test's mark or the harness's pipes.
# The arguments are the program's files. With none, it only tells whether a framework is there.

GC.disable
require_relative 'lazy_gems'

exit(%w[minitest test/unit].any? { |name| Gem.find_files(name).any? }) if ARGV.empty?

require 'json'
require_relative 'confinement'
require_relative 'files'
require_relative 'frameworks'
require_relative 'integrity'
require_relative 'loader'
require_relative 'session'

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
        task == 'load' ? prepare(*details) : test(details.first)
        say('end')
      end
    end

    private

    def say(record)
      @replies.write("#{@mark} #{record}\n")
    end

    def prepare(interface, methods, contents)
      stop if @worker
      @lines = methods.map { |_, _, line| line.to_i }
      @files.write(contents, interface)
      Frameworks.require_for(@files.code.values.join)
      GC.enable
      @state = @files.state
    end

    def test(index)
      say("value twin #{@files.twin}") if @files.twin
      start unless @worker
      @orders.puts(index)
      ending = relay ? nil : Session.ending(stop)
      say(ending) if ending
      say('spent') if @files.state != @state
    end

    def start
      orders, @orders = IO.pipe
      @records, answers = IO.pipe
      @seal = Random.urandom(16).unpack1('H*')
      @worker = Process.fork do
        [@requests, @replies, @orders, @records].each(&:close)
        @mark.clear
        Session.new(@files, @lines, orders, ->(record) { answers.write("#{@seal} #{record}\n") }).run
      end
      answers.close
      # It stays open here, so that an order to a fork that has ended is no error.
      @unread = orders
    end

    # Passes on what the fork says under its seal, and tells whether it can take another test.
    def relay
      while (line = @records.gets)
        record = line.scrub.partition("#{@seal} ").last.chomp
        return true if record == 'end'

        say(record) unless record.empty?
      end
    end

    def stop
      [@orders, @unread, @records].each(&:close)
      Process.wait2(@worker).last.tap { @worker = nil }
    end
  end
end

Object.send(:remove_const, :Testfest)::Server.new(ARGV.slice!(0..-1)).serve
Process.exit!(0)
