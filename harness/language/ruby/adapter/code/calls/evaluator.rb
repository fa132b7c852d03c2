# frozen_string_literal: true

module Testfest
  # The steps and expressions of one case, with its variables.
  class Evaluator
    FLOATS = { 'Infinity' => Float::INFINITY, '-Infinity' => -Float::INFINITY, 'NaN' => Float::NAN }.freeze

    def initialize(names)
      @names = names
      @variables = {}
    end

    def take(kind, *parts)
      case kind
      when 'show' then return value(parts[0])
      when 'let' then bind(*parts)
      else @names.put(value(parts[0]), parts[1], value(parts[2]))
      end
      nil
    end

    private

    def bind(name, expression)
      bound = value(expression)
    ensure
      @variables[name] = bound
    end

    def value(expression)
      kind, first, *rest = expression
      case kind
      when 'var' then @variables[first]
      when 'global' then @names.global(first)
      when 'call' then @names.function(first, values(rest[0]))
      when 'method' then @names.call(value(first), rest[0], values(rest[1]))
      when 'field' then @names.get(value(first), rest[0])
      else literal(kind, first)
      end
    end

    def literal(kind, content)
      case kind
      when 'int' then content.to_i
      when 'float' then FLOATS.fetch(content) { content.to_f }
      when 'list', 'tuple' then values(content)
      when 'set' then ::Set.new(values(content))
      when 'dict' then dict(content)
      else content
      end
    end

    def dict(pairs)
      pairs.to_h { |pair| values(pair) }
    end

    def values(expressions)
      expressions.map { |expression| value(expression) }
    end
  end
end
