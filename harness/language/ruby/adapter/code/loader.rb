# frozen_string_literal: true

module Testfest
  # Loads the definitions in a submission's files, and nothing else that they do.
  class Loader
    # Lines on what went wrong while loading.
    attr_reader :problems
    # What a person should look at.
    attr_reader :flags
    # The classes and modules that loading has made.
    attr_reader :modules

    def initialize(patience)
      @patience = patience
      @root = Dir.pwd
      @files = SourceFile.planned
      @loaded = {}.compare_by_identity
      @problems = []
      @flags = []
      @modules = []
      Hooks.install(self)
    end

    # Loads the likeliest file that defines a name, unless one is loaded. Gives that file's name.
    def load_definer(name)
      definers = definers(name)
      chosen = definers.find { |file| @loaded[file] } || definers.first or return
      load_file(chosen)
      chosen.name
    end

    # Flags other files that define the constant, and that were passed over.
    def flag_rivals(constant, chosen)
      rivals = definers(constant).select { |file| file.role == 'main' && !@loaded[file] }
      return if rivals.empty?

      @flags << "#{constant} was taken from #{chosen}, but is also in #{rivals.map(&:name).join(', ')}"
    end

    # Loads what a main program might: the other files, but for those that would redefine a class.
    def load_rest(class_names)
      rivals, others = @files.partition { |file| (file.constants & class_names).any? }
      rivals.each { |file| @loaded[file] = true }
      others.each { |file| load_file(file) if file.role == 'main' && !redefines?(file) }
    end

    # Loads every file but old copies and tests, unless there are only such.
    def load_all
      @files.select { |file| file.role == @files.first.role }.each { |file| load_file(file) }
    end

    def any_loads?
      @loaded.keys.any? { |file| file.trouble.nil? }
    end

    def defines?(name)
      definers(name).any?
    end

    # The syntax error in a file that seems to define a name, or nil.
    def trouble_with(name)
      definers(name).map(&:trouble).compact.first
    end

    # The calls in the submission's own code that led to an error, the innermost first.
    def own_frames(error)
      (error.backtrace || []).select { |frame| own?(frame[/\A(.*?):\d+/, 1]) }
    end

    def line(name, number)
      @files.find { |file| file.name == name }.text.lines[number - 1]&.strip
    end

    # Whether a path in a backtrace is one of the submission's files.
    def own?(path)
      @files.any? { |file| file.name == path }
    end

    # Loads one of the submission's files for another. Gives nil if it has none of that name.
    def load_feature(feature, requirer)
      folder = File.dirname(requirer)
      places = [folder, '.', 'lib', "#{folder}/lib"].map { |base| File.expand_path(base, @root) }
      paths = places.flat_map { |place| [feature, "#{feature}.rb"].map { |name| File.expand_path(name, place) } }
      file = paths.map { |path| file_at(path) }.compact.first
      load_file(file) if file
    end

    private

    def definers(name)
      @files.select { |file| file.constants.include?(name) || file.functions.include?(name) }
    end

    def redefines?(file)
      @loaded.keys.any? { |loaded| (loaded.constants & file.constants).any? }
    end

    # In any letter case, as on the computer where it was probably written.
    def file_at(path)
      @files.find { |file| File.join(@root, file.name).casecmp?(path) }
    end

    def load_file(file)
      return false if @loaded[file]

      @loaded[file] = true
      scope = TOPLEVEL_BINDING.dup
      gathering_modules(file) { file.needed_statements.each { |statement| run(statement, scope, file.name) } }
      @problems.concat(file.trouble.to_s.lines(chomp: true))
      file.trouble.nil?
    end

    def gathering_modules(file)
      before = ObjectSpace.each_object(Module).to_a
      yield
      made = (ObjectSpace.each_object(Module).to_a - before).reject(&:singleton_class?)
      @modules |= made.select { |type| file.constants.include?(Members.name_of(type)) }.sort_by(&:inspect)
    end

    def run(statement, scope, name)
      @patience.allow(statement, name) { scope.eval(statement.code, name, statement.line) }
    rescue Exception => e # rubocop:disable Lint/RescueException
      place = (e.backtrace || []).find { |frame| frame.start_with?(name) }
      @problems << "#{place.to_s[/\A.*?:\d+/] || name}: #{e.message[/.*/]} (#{e.class})"
    end
  end
end
