# frozen_string_literal: true

module Testfest
  # One file's tests, loaded once. Each is run in a fork as it is asked for.
  class Session
    def self.ending(status)
      return "killed #{status.termsig}" if status.signaled?

      "exited #{status.exitstatus}" unless status.success?
    end

    # The test methods begin at these lines.
    def initialize(files, lines, orders, say)
      @files = files
      @lines = lines
      @orders = orders
      @say = say
      @confinement = Confinement.new(files) if (files.interface || []).any?
      @integrity = Integrity.new(files, @confinement)
    end

    # No at_exit is run.
    def run
      is_repeatable = load_repeatably
      while (index = @orders.gets&.to_i)
        answer_and_exit(index) unless is_repeatable
        ending = Session.ending(Process.wait2(Process.fork { answer_and_exit(index) }).last)
        [*ending, 'end'].each(&@say)
      end
      Process.exit!(0)
    end

    private

    # Whether a fork will be like a new load. It would keep what was drawn, and lose a seed or a thread.
    def load_repeatably
      seed = Random.new_seed
      Random.srand(seed)
      exiting { @unloaded = unloaded }
      is_chancy = Random.rand != Random.new(seed).rand
      @tests = exiting { @unloaded ? {} : Frameworks.tests.group_by { |method, _| index_of(method) } }
      !is_chancy && Thread.list.one?
    end

    def unloaded
      @confinement&.watch
      @integrity.watch
      Loader.new(@files, @confinement).load_tests
      nil
    rescue ScriptError, StandardError, SystemStackError => e
      raised('', 'unfit', "#{e.class}: #{@files.shown(e.message)}", e.backtrace)
    end

    def answer_and_exit(index)
      @orders.close
      process = Process.pid
      record = exiting { @unloaded || outcome(index) }
      # A program that forks gets no second try.
      @say.call(objection || record) if Process.pid == process
      @say.call('spent') if children?
      Process.exit!(0)
    end

    def exiting
      yield
    rescue SystemExit => e
      Process.exit!(e.status)
    end

    def children?
      Process.wait(-1, Process::WNOHANG) || true
    rescue Errno::ECHILD
      false
    end

    def objection
      return raised('', *@confinement.refusal) if @confinement&.refusal

      name = @integrity.breach
      raised('', 'unfit', "the program changes #{name}, which is not its own", []) if name
    end

    def outcome(index)
      results = @tests.fetch(index, []).flat_map { |_, test| test.call }
      # A program cannot excuse itself.
      kind, error, message = results.find { |its, cause| its == :skip ? @files.in_program?(cause) : its != :pass }
      return passed(results) unless kind

      raised(error.class.name.to_s, kind == :assertion ? 'assertion' : 'error', message, error.backtrace)
    end

    def passed(results)
      skipped = results.count { |its, _| its == :skip }
      skipped == results.size ? 'value skipped' : "value passed #{skipped}"
    end

    # A test that the program has of its own is no method's.
    def index_of(method)
      file, line = method.source_location
      (file == @files.first && @lines.index(line)) || (@lines.size - 1) unless @files.program?(file)
    end

    def raised(name, kind, message, backtrace)
      message = @files.shown(message)[0, 4000]
      "raised #{JSON.generate(classes: [name, kind], message: message, frames: @files.frames(backtrace))}"
    end
  end
end
