# frozen_string_literal: true

require 'fileutils'

module Testfest
  # The files of one test, beside the program's.
  class Files
    TOP = Dir.pwd
    FOLDER = File.join(TOP, 'tests/')
    MOST_FRAMES = 50
    REQUIRE = Kernel.instance_method(:require)

    # The text of each file of the tests' code, and one that stands in for the program's.
    attr_reader :code, :twin

    def initialize(sources)
      @sources = sources.sort_by { |path| path.count('/') }.map { |path| File.join(TOP, path) }
      @own = @sources.grep_v(%r{(/test_\w+|_test|_spec)\.rb$})
      @replaced = {}
    end

    # They lie in tests/. Data also lies where it would if the tests were run from there.
    def write(contents)
      clear
      contents.each { |path, content| put(path, content.unpack1('m')) }
      @twin = code.keys.drop(1).find { |path| named(path) }&.delete_prefix(FOLDER)
    end

    def first
      code.keys.first
    end

    def load_tests
      $LOAD_PATH.unshift(FOLDER, File.dirname(first)).push(TOP, File.join(TOP, 'lib'))
      files = self
      Kernel.prepend(Module.new { %i[require require_relative].each { |name| files.tolerate(self, name) } })
      Frameworks.with_hooks(code.keys + @sources) { require first }
    end

    # Has a test find the program's file of that name in any folder, or else the only one there is.
    def tolerate(holder, name)
      fetch = method(:fetch)
      holder.send(:define_method, name) do |wanted|
        from = caller_locations(1, 1).first.then { |place| place.absolute_path || place.path }
        fetch.call(name == :require ? wanted.to_s : File.expand_path(wanted, File.dirname(from)), from)
      end
      holder.send(:private, name)
    end

    def in_program?(error)
      Array(error.backtrace).any? { |line| @sources.include?(line[/^.*?(?=:\d)/]) }
    end

    def frames(backtrace)
      places = Array(backtrace).map { |line| line.match(/^(.*?):(\d+)(?::in [`'](.*)')?/)&.captures }.compact
      places.select! { |path, _| code.key?(path) || @sources.include?(path) }
      places.first(MOST_FRAMES).map { |place| frame(*place) }
    end

    def shown(text)
      text.to_s.dup.force_encoding('UTF-8').scrub.gsub(FOLDER, '').gsub("#{TOP}/", '')
    end

    # Enough of all that a test can write to tell whether any of it has changed.
    def state
      [TOP, ENV.fetch('TMPDIR', '/tmp')].flat_map do |top|
        Dir.glob('**/*', File::FNM_DOTMATCH, base: top).map { |path| [path, File.lstat(File.join(top, path)).ctime] }
      end
    rescue SystemCallError
      Object.new
    end

    private

    def frame(path, line, name)
      text = code.fetch(path) { File.read(path) }.lines[line.to_i - 1]
      { file: shown(path), line: line.to_i, function: name.to_s, code: shown(text) }
    end

    def fetch(path, from)
      REQUIRE.bind(self).call(path)
    rescue LoadError => e
      REQUIRE.bind(self).call((e.path == path && find(path, from)) || raise)
    end

    def find(path, from)
      return unless code.key?(from)

      named(path) || (@own.first if @own.one? && !$LOADED_FEATURES.include?(@own.first))
    end

    def named(path)
      @own.find { |own| File.basename(own, '.rb').casecmp?(File.basename(path, '.rb')) }
    end

    def clear
      FileUtils.rm_rf(FOLDER.chop)
      @replaced.each { |path, earlier| earlier ? File.binwrite(path, earlier) : FileUtils.rm_f(path) }.clear
      @code = {}
    end

    def put(path, bytes)
      is_code = path.end_with?('.rb')
      @code[FOLDER + path] = bytes.dup.force_encoding('UTF-8').scrub if is_code
      @replaced[path] = File.file?(path) && File.binread(path) unless is_code
      [FOLDER + path, *(path unless is_code)].each do |place|
        FileUtils.mkdir_p(File.dirname(place))
        File.binwrite(place, bytes)
      end
    end
  end
end
