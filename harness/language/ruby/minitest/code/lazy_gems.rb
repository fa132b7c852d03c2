# frozen_string_literal: true

# RubyGems takes longer to load than most suites to run, so it waits until something needs it.

$LOAD_PATH.concat(Dir['/usr/share/rubygems-integration/all/gems/{minitest,test-unit}-*/lib'])
autoload :Gem, 'rubygems'

module Testfest
  # Ruby's own `require`, and then that of RubyGems.
  module Gems
    PLAIN = Kernel.instance_method(:require)

    def self.require(path)
      PLAIN.bind_call(self, path)
    rescue LoadError => e
      raise unless e.path == path && !path.start_with?('/', '.') && Gem.try_activate(path)

      PLAIN.bind_call(self, path)
    end
  end
end
