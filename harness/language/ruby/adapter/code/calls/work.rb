# frozen_string_literal: true

require_relative 'evaluator'
require_relative 'literal'
require_relative 'names'
require_relative 'redefinitions'

module Testfest
  # Takes the steps of a case, and says what came of each.
  class Calls
    MOST_FRAMES = 50

    def initialize(loader)
      @loader = loader
      @redefinitions = Redefinitions.new(loader)
      loader.load_all
      @names = Names.new(loader, @redefinitions)
    end

    def examine
      return Console.tell('unfit calls', *@loader.problems) unless @loader.any_loads?

      (@loader.problems.first(1) + @redefinitions.all.first(3)).each { |note| Console.tell('note', note) }
      Console.tell('fit calls')
    end

    def answer(steps)
      Console.renew
      evaluator = Evaluator.new(@names)
      Console.record('loaded')
      obstacle = Kernel.catch(Names) { steps.each { |step| Console.record(outcome(evaluator, step)) } && nil }
      Console.record(obstacle) if obstacle
    end

    def report_ending(status)
      Console.record(status.exited? ? "exited #{status.exitstatus}" : "killed #{status.termsig}")
    end

    private

    def outcome(evaluator, step)
      "value #{Literal.new.write(evaluator.take(*step))}"
    rescue NoMemoryError
      Kernel.throw Names, 'exhausted'
    rescue Exception => e # rubocop:disable Lint/RescueException
      e.is_a?(SystemExit) ? Kernel.raise : "raised #{JSON.generate(described(e))}"
    end

    def described(error)
      classes = Members.class_of(error).ancestors.grep(Class).take_while { |type| type != Object }
      frames = @loader.own_frames(error).first(MOST_FRAMES).map { |frame| frame_of(Console.utf8(frame)) }
      message = Console.utf8(error.message.to_s)
      { classes: classes.map { |type| Members.name_of(type) }, message: message, frames: frames }
    end

    def frame_of(frame)
      file, line, function = frame.match(/\A(.*?):(\d+)(?::in .(.*).)?/).captures
      { file: file, line: line.to_i, function: function.to_s, code: @loader.line(file, line.to_i) }
    end
  end
end
