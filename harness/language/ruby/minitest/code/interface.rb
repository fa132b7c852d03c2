# frozen_string_literal: true

module Testfest
  # The names of the solution's that a team's tests may use, and those that they may not.
  class Interface
    # Ends a name that a test may not use, so that it finds nothing by it.
    SUFFIX = '_beyond'
    DEFINITION = /\b(?:class|module)\s+(?:\w+::)*([A-Z]\w*)|(\$(?!std)\w+|\b[A-Z]\w*)\s*=[^=]/.freeze

    def initialize(files)
      require 'ripper'
      @files = files
      @words = files.code.values.join.scan(/@?\w+[?!]?/)
      solution = files.programs_text
      @defined = solution.scan(DEFINITION).flatten.compact
      @shares_variables = (@words & solution.scan(/@\w+/)).any? { |it| foreign?(it) }
    end

    def foreign?(name)
      !@files.interface.include?(name.to_s)
    end

    # Operators are taken as behaviour, and so is what every object has.
    def method?(name)
      !foreign?(name.to_s.chomp('=')) || !name.match?(/\A\w/) || name == :initialize || Object.method_defined?(name)
    end

    def spelt_by_a_test?(name)
      @words.include?(name.to_s)
    end

    # Whether a test's method, run on this object, could read the solution's instance variables.
    def bared_by?(receiver)
      @shares_variables && programs?(receiver)
    end

    def programs?(thing)
      names = (thing.is_a?(Module) ? thing : thing.class).ancestors.filter_map { |it| Fair.title(it) }
      names.any? { |it| it.match?(/\A[A-Z]/) && defined_by_the_program?(it) }
    end

    # Ruby reports no use of a constant or a global. So the solution's own are renamed, in the test.
    def disguised(code)
      Ripper.lex(code).map do |_, kind, text|
        next "defined#{SUFFIX}" if kind == :on_kw && text == 'defined?'

        %i[on_const on_gvar].include?(kind) && solutions_own?(text) ? text + SUFFIX : text
      end.join
    end

    private

    def solutions_own?(name)
      return false unless @defined.include?(name) && foreign?(name)

      name.start_with?('$') || !Object.const_defined?(name) || defined_by_the_program?(name)
    end

    def defined_by_the_program?(constant)
      @files.program?(Object.const_source_location(constant)&.first)
    rescue NameError
      false
    end
  end
end
