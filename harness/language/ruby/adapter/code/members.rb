# frozen_string_literal: true

module Testfest
  # Looks into the submission's objects without calling any method that it may have overridden.
  module Members
    class << self
      def ask(object, question, *arguments)
        Kernel.instance_method(question).bind(object).call(*arguments)
      end

      def class_of(object)
        ask(object, :class)
      end

      def module?(object)
        class_of(object) <= Module
      end

      # Without the modules around it.
      def name_of(type)
        Module.instance_method(:name).bind(type).call&.split('::')&.last || 'Class'
      end

      # The ways in which Ruby may spell a name: is_empty as empty?, and getBalance as get_balance.
      def spellings(name)
        snake = name.gsub(/(?<=[a-z\d])[A-Z]+/) { |capitals| "_#{capitals.downcase}" }
        [name, snake, "#{snake}?", "#{snake}!", "#{snake.delete_prefix('is_')}?"].uniq
      end

      # The method of exactly this name, or nil.
      def method_of(object, name)
        ask(object, :method, name)
      rescue NameError
        nil
      end

      def methods_of(object)
        (ask(object, :methods) + ask(object, :private_methods)).map { |name| method_of(object, name) }.compact
      end

      # Whether a method with these parameters can be called with so many arguments.
      def takes?(parameters, count)
        kinds = parameters.map(&:first)
        required = kinds.count(:req)
        most = kinds.include?(:rest) ? count : required + kinds.count(:opt)
        count.between?(required, most) && !kinds.include?(:keyreq)
      end

      def signature(name, parameters)
        "def #{name}(#{parameters.map { |_, parameter| parameter || '_' }.join(', ')})"
      end
    end
  end
end
