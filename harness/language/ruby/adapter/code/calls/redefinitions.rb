# frozen_string_literal: true

module Testfest
  # Notices a method that two files define, where only the order of loading would say which counts.
  class Redefinitions
    def self.sentence(places, name)
      "#{places.join(' and ')} both define #{name}, so it is not known which is meant"
    end

    def initialize(loader)
      @loader = loader
      @files = {}
      seen = method(:seen)
      Module.prepend(Module.new { define_method(:method_added) { |name| seen.call(self, name) } })
      Module.include(Module.new { define_method(:singleton_method_added) { |name| seen.call(singleton_class, name) } })
    end

    # A sentence on each.
    def all
      @files.keys.map { |owner, name| of(owner, name) }.compact
    end

    # The sentence on one method, or nil if only one file defines it.
    def of(owner, name)
      files = @files.fetch([owner, name], [])
      Redefinitions.sentence(files, name) if files.size > 1
    end

    private

    def seen(owner, name)
      file, = owner.instance_method(name).source_location
      @files[[owner, name]] = @files.fetch([owner, name], []) | [file] if @loader.own?(file)
    end
  end
end
