# frozen_string_literal: true

module Testfest
  # Writes a value as a .calls file would.
  class Literal
    DEEPEST = 100
    CONSTANTS = { nil => 'None', true => 'True', false => 'False' }.freeze

    def initialize
      # The containers that are being written.
      @open = {}.compare_by_identity
    end

    def write(value)
      case value
      when nil, true, false then CONSTANTS[value]
      when Integer, Float then value.to_s.sub('Infinity', 'inf').sub('NaN', 'nan')
      when Rational then write(value.denominator == 1 ? value.to_i : value.to_f)
      when String then JSON.generate(Console.utf8(value))
      when Symbol then write(value.to_s)
      else container(value)
      end
    end

    private

    def container(value)
      return '<...>' if @open.size >= DEEPEST || @open.key?(value)

      @open[value] = true
      contents(value).tap { @open.delete(value) }
    end

    def contents(value)
      case value
      when Array then "[#{listed(Array.new(value))}]"
      when Hash then "{#{{}.replace(value).map { |key, item| "#{write(key)}: #{write(item)}" }.join(', ')}}"
      else set?(value) ? set(value) : "<#{Members.name_of(Members.class_of(value))}>"
      end
    end

    # The submission may have a class of that name too.
    def set?(value)
      type = Members.class_of(value)
      Module.instance_method(:name).bind(type).call == 'Set' && !Hooks.loader.defines?('Set')
    end

    def set(value)
      value.empty? ? 'set()' : "{#{listed(value.to_a)}}"
    end

    def listed(items)
      items.map { |item| write(item) }.join(', ')
    end
  end
end
