# frozen_string_literal: true

module Testfest
  # One of the two classes that are handed in, and the kind of input that it answers.
  class Part
    attr_reader :kind, :class_name

    # No case can do without the methods that are `needed`. Only some call the `occasional` ones.
    def initialize(kind, class_name, needed, occasional)
      @kind = kind
      @class_name = class_name
      @needed = needed
      @occasional = occasional
    end

    PILE = new('pile', 'SpitPile', ['initialize(card)', 'play(card)', 'to_a'], ['new_spit(card)'])
    PLAYER = new('solo', 'Player', ['initialize(game)', 'hand', 'hand=(cards)', 'play'], [])
    ALL = [PILE, PLAYER].freeze
    CLASS_NAMES = ALL.map(&:class_name).freeze

    # The class, loaded. Raises a Fault if it is missing or cannot be called as the assignment says.
    def find(loader)
      file = loader.load_definer(@class_name) or raise unfit("no .rb file defines the class #{@class_name}")
      found = loaded_class or raise unfit("#{@class_name} does not load from #{file}", *loader.problems)
      loader.flag_rivals(@class_name, file)
      check(found, loader.problems)
      found
    end

    # The lines that name those of the methods which the class lacks. None if it has them all.
    def lacking(type, signatures)
      mismatches = signatures.to_h { |signature| [signature, mismatch(type, signature)] }.compact
      return [] if mismatches.empty?

      names = mismatches.keys.map { |signature| signature[/[^(]+/] }.join(', ')
      lines = mismatches.flat_map { |signature, found| ["expected  def #{signature}", "found     #{found}"] }
      ["missing or misdeclared in #{@class_name}: #{names}", *lines]
    end

    # What the class has instead of the method, or nil if it has the method.
    def mismatch(type, signature)
      name = signature[/[^(]+/]
      return absence(type, name) unless name == 'initialize' || type.public_method_defined?(name)

      parameters = type.instance_method(name).parameters
      Members.signature(name, parameters) unless Members.takes?(parameters, signature.count('('))
    end

    private

    def unfit(*lines)
      Fault.new('not-run', *lines)
    end

    # At the top level, or else within a module.
    def loaded_class
      return Object.const_get(@class_name) if Object.const_defined?(@class_name)

      Hooks.loader.modules.grep(Class).find { |type| Members.name_of(type) == @class_name }
    end

    def check(type, problems)
      raise unfit(*lacking(type, @occasional + @needed), *problems) if lacking(type, @needed).any?
    end

    def absence(type, name)
      return if type.instance_method(:method_missing).owner != BasicObject

      hidden = type.private_instance_methods(false) + type.protected_instance_methods(false)
      return 'a method that is not public' if hidden.include?(name.to_sym)

      type.singleton_methods(false).include?(name.to_sym) ? "def self.#{name}" : 'nothing of that name'
    end
  end
end
