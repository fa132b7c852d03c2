# frozen_string_literal: true

require_relative 'fair'
require_relative 'interface'

module Testfest
  # Keeps a team's tests to the program's interface and the fair parts of the library.
  #
  # Each call is vetted as it is made. So it makes no difference how a name is come by, and a test pays only for the
  # lines that it runs. That is slow, and so is done on the solution alone.
  class Confinement
    # These assertions call any method that they are told to.
    SENDERS = /_(operator|predicate|send)\z/.freeze
    # Ruby and the frameworks ask for these of their own accord.
    CUSTOMARY = /\Ato_|\?\z|\A(call|coerce|divmod|each)\z/.freeze

    # The kind, the name and the backtrace of the first use that goes too far.
    attr_reader :refusal
    attr_reader :interface

    def initialize(files)
      @files = files
      @interface = Interface.new(files)
      @kinds = Hash.new { |all, owner| all[owner] = {} }.compare_by_identity
    end

    def watch
      asked = method(:asked)
      Kernel.prepend(Module.new do
        define_method(:respond_to?) do |name, all = false|
          asked.call(self, name) unless String === self || Array === self # rubocop:disable Style/CaseEquality
          super(name, all)
        end
      end)
      TracePoint.new(:call, :c_call) { |point| called(point) unless made_by_others?(point) }.enable
      TracePoint.new(:raise) { |point| missed(point.raised_exception) }.enable
    end

    # A team may call the program's file what it likes, but not ask whether there is one.
    def fetched(path)
      name = File.basename(path, '.rb')
      is_renamed = (@files.only_one? || !@files.named(path)) && plainly_required?
      refuse('foreign', name) if interface.foreign?(name) && !is_renamed
    end

    # A test has changed the methods of something, whose class or module has this name.
    def changed(holder, name)
      refuse('prying', name) if holder.is_a?(Module) && !name.empty? && !name.match?(/\A(TeamTests\b|#<)/)
    end

    private

    # A call of a method that is written in C has its caller's path.
    def made_by_others?(point)
      point.event == :c_call && (@files.program?(point.path) || point.path == __FILE__)
    end

    def called(point)
      kind = (@kinds[point.defined_class][point.method_id] ||= kind_of(point))
      kind = 'foreign' if kind == :own && interface.bared_by?(point.self)
      refuse(kind, point.method_id) if kind.is_a?(String) && by_a_test?(point, kind)
    end

    def kind_of(point)
      file = source_of(point)
      return :own if @files.code.key?(file)
      return kind_of_the_programs(point.method_id) if @files.program?(file) || file.start_with?('(eval')

      file.start_with?(__dir__) || Fair.call?(point) ? :fair : 'prying'
    end

    def kind_of_the_programs(name)
      interface.method?(name) ? :fair : 'foreign'
    end

    def source_of(point)
      point.event == :call ? point.path : point.defined_class.instance_method(point.method_id).source_location.first
    rescue NameError
      ''
    end

    # A library may call what it likes, unless the test has named it.
    def by_a_test?(point, kind)
      places = callers.drop(point.event == :call ? 1 : 0)
      return false unless within_a_test?(places)

      is_named = kind == 'foreign' && interface.spelt_by_a_test?(point.method_id)
      is_named || within_a_test?(places.first(1)) || SENDERS.match?(places.first.base_label)
    end

    def asked(receiver, name)
      return if CUSTOMARY.match?(name) && !interface.spelt_by_a_test?(name)

      refuse('foreign', name) if !interface.method?(name) && interface.programs?(receiver) && within_a_test?(callers)
    end

    def missed(error)
      return unless error.is_a?(NameError) && interface.foreign?(error.name) && within_a_test?(callers.first(1))
      return if error.is_a?(NoMethodError) && Fair.value?(error.receiver)

      note('foreign', error.name.to_s.delete_suffix(Interface::SUFFIX))
    end

    def plainly_required?
      place = callers.find { |it| @files.code.key?(it.path) }
      place && @files.code[place.path].lines[place.lineno - 1].start_with?('require')
    end

    def callers
      caller_locations.reject { |it| it.path == __FILE__ }
    end

    def within_a_test?(places)
      @files.code.key?(places.map(&:path).find { |it| @files.own?(it) })
    end

    def note(kind, name)
      @refusal = [kind, name.to_s, caller] if @refusal.nil?
    end

    # The test is lost, even if it rescues this.
    def refuse(kind, name)
      note(kind, name)
      raise ScriptError, "a team's test cannot use #{name}"
    end
  end
end
