# frozen_string_literal: true

# A team's tests are defined in here, where they replace nothing of the program's.
module TeamTests
  extend self
end

module Testfest
  # How the tests come by each other's files and the program's.
  class Loader
    # A team's tests can neither read these nor change them.
    PATHS = /\$(LOAD_PATH\b|LOADED_FEATURES\b|-I\b|:)/.freeze

    def initialize(files, confinement)
      @files = files
      @confinement = confinement
      @loaded = []
    end

    def load_tests
      @files.interface ? share_top_level : $LOAD_PATH.unshift(Files::FOLDER, File.dirname(@files.first))
      $LOAD_PATH.push(Files::TOP, File.join(Files::TOP, 'lib'))
      loader = self
      Kernel.prepend(Module.new { %i[require require_relative].each { |name| loader.tolerate(self, name) } })
      Frameworks.with_hooks(@files) { fetch(@files.first, @files.first) }
    end

    def tolerate(holder, name)
      fetch = method(:fetch)
      holder.send(:define_method, name) do |wanted|
        from = caller_locations(1, 1).first.then { |place| place.absolute_path || place.path }
        fetch.call(name == :require ? wanted.to_s : File.expand_path(wanted, File.dirname(from)), from)
      end
      holder.send(:private, name)
    end

    private

    def share_top_level
      Frameworks.bases.each { |base| base.include(TeamTests) }
    end

    def fetch(path, from)
      return Gems.require(path) unless @files.code.key?(from)

      own = @files.interface && helper(path)
      own ? load_apart(own) : search(path)
    end

    # A test finds the program's file of that name in any folder, or else the one that it must mean.
    def search(path)
      @confinement&.fetched(path) if @files.named(path)
      Gems.require(path)
    rescue LoadError => e
      raise unless e.path == path

      found = @files.program_for(path)
      raise e, "#{e.message}: the tests expect a file named #{File.basename(path, '.rb')}.rb" unless found

      @confinement&.fetched(path)
      Gems.require(found)
    end

    def helper(path)
      places = [Files::FOLDER, File.dirname(@files.first), Files::TOP]
      places.map { |it| File.expand_path("#{path.delete_suffix('.rb')}.rb", it) }.find { |it| @files.code.key?(it) }
    end

    def load_apart(path)
      return false if @loaded.include?(path)

      @loaded << path
      code = @files.code[path].delete_prefix("\ufeff").sub(/^__END__\r?$.*/m, '').gsub(PATHS, '[]')
      # Else an `end` too many would lead out of the module.
      RubyVM::InstructionSequence.compile(code, path)
      code = @confinement.interface.disguised(code) if @confinement
      TOPLEVEL_BINDING.eval("module TeamTests\n#{code}\nend", path, 0)
      true
    end
  end
end
