# frozen_string_literal: true

module Testfest
  # Tells whether the program has changed what its verdict hangs on. Ruby reports each change as it is made.
  class Integrity
    FRAMEWORKS = /\A(Mini[tT]est|Test::Unit|TeamTests|Testfest)\b/.freeze
    # A program may hold tests of its own, but none that could decide another.
    DECISIVE = /\A(assert|refute|must_|wont_|flunk|fail|pass|raise|run|capture_|add_|new\z|send\z|__)/.freeze

    def initialize(files, confinement)
      @files = files
      @confinement = confinement
    end

    def watch
      note = method(:note)
      hook(Module, %i[method_added method_removed method_undefined]) { |holder, name| note.call(holder, [name]) }
      hook(Object, %i[singleton_method_added singleton_method_removed]) { |holder, name| note.call(holder, [name]) }
      hook(Module, %i[append_features prepend_features extend_object]) do |added, holder|
        note.call(holder, added.instance_methods + added.private_instance_methods)
      end
    end

    # The name of what it has changed, if anything.
    def breach
      return 'a file of the tests' unless @files.intact?

      @breach || ('what assertions rest on' unless Frameworks.can_fail?)
    end

    private

    def hook(holder, names, &block)
      holder.prepend(Module.new do
        names.each do |name|
          private(define_method(name) { |fact| block.call(self, fact).then { super(fact) } })
        end
      end)
    end

    def note(holder, names)
      type = Module === holder ? holder : holder.class # rubocop:disable Style/CaseEquality
      title = Fair.title(type).to_s
      @confinement.changed(holder, title) if @confinement && author == :tests
      name = FRAMEWORKS.match?(title) ? names.first : decisive(type, names)
      @breach = "#{title}##{name}" if name && author == :program
    end

    def decisive(type, names)
      return unless Frameworks.test?(type)

      names.grep(DECISIVE).product(Frameworks.bases).find do |name, base|
        base.method_defined?(name) || base.private_method_defined?(name) || base.respond_to?(name)
      end&.first
    end

    # A library that is being loaded answers for itself.
    def author
      place = caller_locations(1, 30).find { |it| @files.own?(it.path) || it.base_label == 'require' }
      return :program if @files.program?(place&.path)

      :tests if @files.code.key?(place&.path)
    end
  end
end
