# frozen_string_literal: true

module Testfest
  # Whole lines at the top level of a file, which can be run or left out by themselves.
  class Statement
    Syntax = RubyVM::AbstractSyntaxTree
    DECLARATIONS = %i[CLASS MODULE SCLASS DEFN DEFS].freeze
    DEFINITIONS = (DECLARATIONS + %i[CDECL GASGN IASGN ALIAS OP_CDECL]).freeze
    DEFINING_CALLS = %i[
      require require_relative load autoload include extend prepend using private public
      class_eval module_eval class_exec define_method send instance_variable_set class_variable_set
    ].freeze
    FILLING_CALLS = %i[<< push concat store merge! update freeze].freeze

    attr_reader :code, :line

    # The statements of a file. Raises SyntaxError, with the file's name, if it has one.
    def self.within(text, name)
      RubyVM::InstructionSequence.compile(text, name, name)
      lines = text.lines
      start = 0
      tops(Syntax.parse(text)).each_with_object([]) do |node, statements|
        next if node.last_lineno <= start

        statements << spanning(lines, start, node.last_lineno)
        start += statements.last.code.lines.size
      end
    end

    # A node does not take in its here-document or its closing `end`, so lines are added until it parses.
    def self.spanning(lines, start, stop)
      code = lines[start...stop].join
      new(code, start + 1, tops(Syntax.parse(code)))
    rescue SyntaxError
      (stop += 1) <= lines.size ? retry : raise
    end

    def self.tops(tree)
      body = tree.children.last
      (body&.type == :BLOCK ? body.children : [body]).compact
    end

    def initialize(code, line, nodes)
      @code = code
      @line = line
      @nodes = nodes
    end

    # Whether it only declares or requires, and so is no demo that might never end.
    def declaration?
      @nodes.all? { |node| DECLARATIONS.include?(node.type) || DEFINING_CALLS.include?(called(node)) }
    end

    # Whether the classes could need it. The rest is a demo, a prompt or a print.
    def needed?
      @nodes.any? { |node| defines?(node) || configures?(node) }
    end

    private

    def defines?(node)
      return false unless node.is_a?(Syntax::Node)

      DEFINITIONS.include?(node.type) || DEFINING_CALLS.include?(called(node)) || fills?(node) ||
        node.children.any? { |child| defines?(child) }
    end

    # Such as `TABLE[key] = 1` or `$words << word`.
    def fills?(node)
      changes = %i[ATTRASGN OP_ASGN1].include?(node.type) || FILLING_CALLS.include?(called(node))
      changes && %i[CONST GVAR].include?(node.children.first&.type)
    end

    # The name of the method, if the node is a call.
    def called(node)
      node.children[node.type == :FCALL ? 0 : 1] if %i[CALL OPCALL FCALL].include?(node.type)
    end

    # Such as `limit = 5`, for a later constant.
    def configures?(node)
      node.type == :LASGN && %i[LIT INTEGER STR LIST ARRAY HASH DOT2 DOT3].include?(node.children.last&.type)
    end
  end
end
