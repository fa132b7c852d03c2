# frozen_string_literal: true

module Testfest
  # The parts of the library that a team's test may use, since they cannot look into a program.
  module Fair
    WHOLE = /\A(Array|BigDecimal|Comparable|Complex|Data|Date|Enumerable|Enumerator|FalseClass|Float|Hash|Integer|
              MatchData|Math|Matrix|NilClass|Numeric|Random|Range|Rational|Regexp|Set|String|StringIO|Struct|Symbol|
              TeamTests|TrueClass|Vector|Minitest::(Assertions|Expectations?|Guard|Mock|Runnable|Spec|Test)|
              Test::Unit)(::|\z)/x.freeze
    PARTS = {
      'BasicObject' => %i[__send__ equal? initialize method_missing singleton_method_added],
      'Class' => %i[allocate inherited new superclass],
      'File' => %i[basename dirname expand_path join],
      'IO' => %i[flush print puts set_encoding sync sync= write],
      'Kernel' => %i[Array BigDecimal Complex Float Integer Rational String __dir__ __method__ block_given? catch class
                     clone describe dup enum_for eql? exit extend fail format freeze frozen? gets hash initialize_clone
                     initialize_copy initialize_dup inspect instance_of? is_a? itself kind_of? lambda loop nil?
                     object_id p pp print printf proc public_send puts raise rand respond_to? respond_to_missing? send
                     sleep sprintf srand tap then throw to_enum to_s warn yield_self],
      'Module' => %i[attr_accessor attr_reader attr_writer const_added const_missing define_method extended include
                     included inspect module_function name private protected public to_s],
      'Proc' => %i[arity call curry lambda? to_proc yield],
      'Time' => %i[+ - at day gm hour iso8601 local min month parse sec strftime to_date to_i to_s utc wday year]
    }.freeze
    NAME = Module.instance_method(:name)

    class << self
      # The name of a class or module, whatever it says itself.
      def title(holder)
        NAME.bind_call(holder)
      end

      def value?(thing)
        WHOLE.match?(title(thing.class)) && !Frameworks.test?(thing.class)
      end

      # Whether a test may make the call that a TracePoint has met.
      def call?(point)
        holder = point.defined_class.singleton_class? ? point.self : point.defined_class
        return false unless holder.is_a?(Module)
        return !point.method_id.match?(/backtrace_|full_message/) if holder <= Exception

        holder < Struct || Frameworks.test?(holder) || listed?(title(holder).to_s, point.method_id)
      end

      private

      def listed?(title, name)
        WHOLE.match?(title) || (PARTS.key?(title) && (PARTS[title].include?(name) || name.match?(/\A[!<=>\[]/)))
      end
    end
  end
end
