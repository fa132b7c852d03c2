# frozen_string_literal: true

module Testfest
  # Sends a submission's requires, and its uses of classes that it never requires, to the loader.
  module Hooks
    # A library that would run tests, or that needs a Gemfile.
    LEFT_OUT = %r{\A(rspec|minitest|test/unit|bundler)(/|\z)}.freeze

    class << self
      attr_reader :loader

      def install(loader)
        @loader = loader
        Object.prepend(Requires)
        Module.prepend(Constants)
      end

      # Yields if the feature is one for Ruby to find.
      def load_feature(feature, requirer, &by_ruby)
        return yield unless loader.own?(requirer)

        loaded = loader.load_feature(feature.to_s, requirer)
        return loaded unless loaded.nil?

        !feature.to_s.match?(LEFT_OUT) && with_gems_if_need_be(&by_ruby)
      end

      private

      def with_gems_if_need_be
        yield
      rescue LoadError
        raise if defined?(Gem)

        Kernel.require 'rubygems'
        retry
      end
    end

    # Takes the place of Kernel's methods.
    module Requires
      private

      def require(feature)
        Hooks.load_feature(feature, caller_locations(1, 1).first.path) { super(feature) }
      end

      def require_relative(feature)
        requirer = caller_locations(1, 1).first.path
        Hooks.load_feature(feature, requirer) { Kernel.require(File.expand_path(feature, File.dirname(requirer))) }
      end

      def load(feature, *options)
        Hooks.load_feature(feature, caller_locations(1, 1).first.path) { super(feature, *options) }
      end
    end

    # A main program, which is never run, may be what requires the other files.
    module Constants
      def const_missing(name)
        # Later Rubies need no require for it.
        Hooks.loader.load_definer(name.to_s) || (name == :Set && Kernel.require('set'))
        const_defined?(name) ? const_get(name) : super
      end
    end
  end
end
