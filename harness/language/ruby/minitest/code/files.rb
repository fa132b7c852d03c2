# frozen_string_literal: true

require 'fileutils'

module Testfest
  # The files of one test, beside the program's.
  class Files
    TOP = Dir.pwd
    FOLDER = File.join(TOP, 'tests/')
    MOST_FRAMES = 50
    DEFINITION = /^(?:\s*class|\s*module|def)\s+(\w+)/.freeze

    # The text of each file of the tests' code.
    attr_reader :code
    # False if they are the staff's. Else any names of the program's that they are kept to.
    attr_reader :interface

    def initialize(sources)
      @sources = sources.sort_by { |path| path.count('/') }.map { |path| File.join(TOP, path) }
      @own = @sources.grep_v(%r{(/test_\w+|_test|_spec)\.rb$})
      @replaced = {}
      @tops = Dir.children(TOP)
    end

    # They lie in tests/. Data also lies where it would if the tests were run from there.
    def write(contents, interface)
      clear
      @interface = interface
      contents.each { |path, content| put(path, content.unpack1('m')) unless interface && path.end_with?('.so') }
    end

    # A file of the tests' that stands in for the program's.
    def twin
      twins = code.keys.drop(1).select { |path| named(path) }
      twins.find { |path| !interface || interface.include?(File.basename(path, '.rb')) }&.delete_prefix(FOLDER)
    end

    def first
      code.keys.first
    end

    def intact?
      code.all? { |path, text| File.file?(path) && File.read(path).scrub == text }
    end

    def program?(path)
      @sources.include?(path)
    end

    def own?(path)
      code.key?(path) || program?(path)
    end

    def programs_text
      @sources.map { |path| File.read(path).scrub }.join("\n")
    end

    def named(path)
      @own.find { |own| File.basename(own, '.rb').casecmp?(File.basename(path, '.rb')) }
    end

    def only_one?
      @own.one?
    end

    def program_for(path)
      return named(path) if named(path)

      free = only_one? ? @own - $LOADED_FEATURES : defining(@own - $LOADED_FEATURES)
      free.first if free.one?
    end

    def in_program?(error)
      Array(error.backtrace).any? { |line| program?(line[/^.*?(?=:\d)/]) }
    end

    def frames(backtrace)
      places = Array(backtrace).map { |line| line.match(/^(.*?):(\d+)(?::in [`'](.*)')?/)&.captures }.compact
      places.select! { |path, _| own?(path) }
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

    # Those of the files that define all that the tests name and any of them defines.
    def defining(paths)
      words = borrowed
      names = paths.to_h { |path| [path, defined_in(File.read(path).scrub) & words] }
      wanted = names.values.flatten
      paths.select { |path| wanted.any? && (wanted - names[path]).empty? }
    end

    def borrowed
      text = code.values.join("\n")
      text.scan(/\w+/) - defined_in(text)
    end

    def defined_in(text)
      text.scan(DEFINITION).flatten
    end

    def frame(path, line, name)
      text = code.fetch(path) { File.read(path) }.lines[line.to_i - 1]
      { file: shown(path), line: line.to_i, function: name.to_s, code: shown(text) }
    end

    def clear
      FileUtils.rm_rf(FOLDER.chop)
      @replaced.each { |path, earlier| earlier ? File.binwrite(path, earlier) : FileUtils.rm_f(path) }.clear
      @code = {}
    end

    # A team's data takes the place of none of the program's.
    def put(path, bytes)
      store(FOLDER + path, bytes)
      return @code[FOLDER + path] = bytes.dup.force_encoding('UTF-8').scrub if path.end_with?('.rb')
      return if interface && @tops.include?(path[%r{[^/]*}])

      @replaced[path] = File.file?(path) && File.binread(path)
      store(path, bytes)
    end

    def store(path, bytes)
      FileUtils.mkdir_p(File.dirname(path))
      File.binwrite(path, bytes)
    end
  end
end
