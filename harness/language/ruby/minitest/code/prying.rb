# frozen_string_literal: true

module Testfest
  # Keeps a team's tests to what the program does, and away from how it is written.
  module Prying
    CONSTANTS = %w[ARGF Binding Dir ENV File FileTest FileUtils Gem IO JSON Kernel Marshal Method ObjectSpace Open3
                   Pathname Process Ripper RubyVM Testfest TracePoint UnboundMethod].freeze
    NAMES = /\A(.*(_eval|_exec|send|send__|_variables?|_variable_\w+|methods|_method|_locations?)|const_\w+|constants|
              __\w+__|alias|autoload|backtrace|binding|caller|enum_for|eval|exec|fork|full_message|intern|load|method|
              open|set_trace_func|spawn|syscall|system|to_enum|to_proc|to_sym)\??\z/x.freeze
    LIBRARIES = %r{\A(minitest(/\w+)?|test/unit|test-unit|set|stringio|date|time|bigdecimal|timeout|matrix)\z}.freeze
    # A line that only extends the path is left out.
    PATH = /^\s*(\$LOAD_PATH|\$:)\s*(<<|\.unshift|\.push).*$/.freeze

    class << self
      # The first place that goes too far, as a line of a backtrace.
      def first_in(files)
        require 'ripper'
        files.code.each do |path, code|
          File.write(path, code = code.gsub(PATH) { |line| "\n" * line.count("\n") })
          line = first_line(code) and return "#{path}:#{line}"
        end
        nil
      end

      private

      def first_line(code)
        tokens = Ripper.lex(code).reject { |_, kind| %i[on_sp on_lparen on_tstring_beg].include?(kind) }
        pair = [[], *tokens].each_cons(2).find { |(_, _, before), (_, kind, text)| prying?(before, kind, text) }
        pair&.dig(1, 0, 0)
      end

      def prying?(before, kind, text)
        return library?(kind, text) if %w[require require_relative].include?(before)

        case kind
        when :on_const then CONSTANTS.include?(text)
        when :on_ident, :on_kw, :on_tstring_content then before != 'def' && forbidden?(kind, text)
        when :on_gvar then text.match?(/\A\$[^a-z]/)
        when :on_symbeg then text == ':"'
        else kind == :on_backtick
        end
      end

      # A string may name a method too, but a plain word in one is more likely data.
      def forbidden?(kind, text)
        NAMES.match?(text) && (kind != :on_tstring_content || text.match?(/eval|exec|send|_/))
      end

      # The program's files are not on the path yet.
      def library?(kind, name)
        kind != :on_tstring_content || (!LIBRARIES.match?(name) && !name.start_with?('.') && Gem.find_files(name).any?)
      end
    end
  end
end
