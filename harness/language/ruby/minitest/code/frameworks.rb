# frozen_string_literal: true

module Testfest
  # Has Minitest and Test::Unit run some of their tests. A result is a kind, an exception and a message.
  module Frameworks
    class << self
      # Before the program's folders are on the path, and before the fork.
      def require_for(code)
        names = code.match?(%r{test/unit|Test::Unit}) ? %w[test/unit test/unit/testresult] : []
        names += %w[minitest minitest/spec minitest/mock] if code.match?(/minitest/i)
        names.each { |name| require name }
      rescue LoadError
        # The tests' own `require` will say so.
        nil
      end

      # Undoes whatever the program does to the assertions as it is loaded.
      def keep
        holders = %w[Minitest::Test Test::Unit::TestCase].select { |name| Object.const_defined?(name) }
        kept = holders.map { |name| Object.const_get(name) }.flat_map do |holder|
          holder.instance_methods.grep(/^(assert|refute|flunk)/).map { |name| [holder, holder.instance_method(name)] }
        end
        yield
        kept.each { |holder, method| restore(holder, method) }
      end

      # A framework runs its tests at exit, and so after the hooks that were set later than its own.
      def with_hooks(own)
        hooks = []
        Kernel.send(:define_method, :at_exit) do |&hook|
          own.include?(hook.source_location&.first) ? hooks.unshift(hook) : hooks.clear
          hook
        end
        yield
        hooks.each(&:call)
      end

      def run(&wanted)
        (defined?(Minitest::Runnable) ? minitest(wanted) : []) +
          (defined?(Test::Unit::TestCase) ? test_unit(wanted) : [])
      end

      private

      def restore(holder, method)
        file = holder.instance_method(method.name).source_location&.first
        return if file == method.source_location&.first || file&.start_with?(Files::FOLDER)

        [method.owner, holder].each { |owner| owner.send(:define_method, method.name, method) }
      end

      def minitest(wanted)
        # Listing the tests seeds the generator, which would hide one that depends on chance.
        Minitest.seed = Random.rand(1 << 32) if Minitest.respond_to?(:seed=)
        Minitest::Runnable.runnables.flat_map do |suite|
          names = suite.runnable_methods.select { |name| wanted.call(suite.instance_method(name)) }
          names.map { |name| of_minitest(suite.new(name).run.failure) }
        end
      end

      def of_minitest(failure)
        case failure
        when nil then [:pass]
        when Minitest::Skip then [:skip, failure, failure.message]
        when Minitest::UnexpectedError then [:error, failure.error, failure.error.message]
        else [:assertion, failure, failure.message]
        end
      end

      def test_unit(wanted)
        Test::Unit::TestCase::DESCENDANTS.flat_map do |type|
          suite = type.suite
          suite.tests.select! { |test| test.respond_to?(:method_name) && wanted.call(test.method(test.method_name)) }
          suite.empty? ? [] : results_of(suite)
        end
      end

      def results_of(suite)
        result = Test::Unit::TestResult.new
        suite.run(result) { nil }
        ([[:pass]] * result.pass_count) + result.faults.map { |fault| of_test_unit(fault) }.compact
      end

      def of_test_unit(fault)
        return [:error, fault.exception, fault.exception.message] if fault.is_a?(Test::Unit::Error)
        return if fault.is_a?(Test::Unit::Notification)

        cause = Test::Unit::AssertionFailedError.new.tap { |error| error.set_backtrace(fault.location) }
        [fault.is_a?(Test::Unit::Failure) ? :assertion : :skip, cause, fault.message]
      end
    end
  end
end
