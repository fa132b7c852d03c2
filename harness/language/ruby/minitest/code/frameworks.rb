# frozen_string_literal: true

module Testfest
  # Has Minitest and Test::Unit run some of their tests. A result is a kind, an exception and a message.
  module Frameworks
    class << self
      # Before the program's folders are on the path, and before the fork.
      def require_for(code)
        names = code.match?(%r{test/unit|Test::Unit}) ? %w[test/unit test/unit/testresult] : []
        names += %w[minitest minitest/spec minitest/mock] if code.match?(/minitest/i)
        names.each { |name| Gems.require(name) }
      rescue LoadError
        # The tests' own `require` will say so.
        nil
      end

      # The classes of tests of those that are loaded.
      def bases
        [*(Minitest::Test if defined?(Minitest::Test)), *(Test::Unit::TestCase if defined?(Test::Unit::TestCase))]
      end

      def test?(type)
        bases.any? { |base| type < base }
      end

      # Whether an assertion that must fail still does.
      def can_fail?
        bases.all? do |base|
          next base.new('probe').assert(1.next == 1) && false if base.name.start_with?('Mini')

          Object.new.extend(Test::Unit::Assertions).assert_block { 1.next == 1 } && false
        rescue Exception => e # rubocop:disable Lint/RescueException
          e.class.name.include?('Assertion')
        end
      end

      # A framework runs its tests at exit, and so after the hooks that were set later than its own.
      def with_hooks(files)
        hooks = []
        Kernel.send(:define_method, :at_exit) do |&hook|
          files.own?(hook.source_location&.first) ? hooks.unshift(hook) : hooks.clear
          hook
        end
        yield
        hooks.each(&:call)
      end

      # Each test's method, with what runs it and gives its results.
      def tests
        (defined?(Minitest::Runnable) ? minitest : []) + (defined?(Test::Unit::TestCase) ? test_unit : [])
      end

      private

      def minitest
        # Listing the tests seeds the generator, which would hide one that depends on chance.
        Minitest.seed = Random.rand(1 << 32) if Minitest.respond_to?(:seed=)
        Minitest::Runnable.runnables.flat_map do |suite|
          suite.runnable_methods.sort.map do |name|
            [suite.instance_method(name), -> { [of_minitest(suite.new(name).run.failure)] }]
          end
        end
      end

      def of_error(error)
        Gems.require('did_you_mean') if error.is_a?(NameError)
        [:error, error, error.message]
      end

      def of_minitest(failure)
        case failure
        when nil then [:pass]
        when Minitest::Skip then [:skip, failure, failure.message]
        when Minitest::UnexpectedError then of_error(failure.error)
        else [:assertion, failure, failure.message]
        end
      end

      def test_unit
        Test::Unit::TestCase::DESCENDANTS.map(&:suite).flat_map do |suite|
          suite.tests.select { |test| test.respond_to?(:method_name) }.group_by(&:method_name).map do |name, variants|
            [variants.first.method(name), -> { results_of(suite, variants) }]
          end
        end
      end

      def results_of(suite, tests)
        suite.tests.replace(tests)
        result = Test::Unit::TestResult.new
        suite.run(result) { nil }
        ([[:pass]] * result.pass_count) + result.faults.map { |fault| of_test_unit(fault) }.compact
      end

      def of_test_unit(fault)
        return of_error(fault.exception) if fault.is_a?(Test::Unit::Error)
        return if fault.is_a?(Test::Unit::Notification)

        cause = Test::Unit::AssertionFailedError.new.tap { |error| error.set_backtrace(fault.location) }
        [fault.is_a?(Test::Unit::Failure) ? :assertion : :skip, cause, fault.message]
      end
    end
  end
end
