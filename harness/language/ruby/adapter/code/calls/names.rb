# frozen_string_literal: true

module Testfest
  # Finds and uses what a step names. If it cannot, it throws itself with the record that says why.
  class Names
    MAIN = TOPLEVEL_BINDING.receiver

    def initialize(loader, redefinitions)
      @loader = loader
      @redefinitions = redefinitions
    end

    def global(name)
      @loader.load_definer(name)
      return TOPLEVEL_BINDING.eval("$#{name}") if Kernel.global_variables.include?(:"$#{name}")

      constant(name) { missing(name, nil, top_level) }
    end

    def function(name, arguments)
      Members.spellings(name).any? { |spelling| @loader.load_definer(spelling) }
      found = own_method(MAIN, name) || in_a_module(name)
      return invoke(found, arguments) { missing(name, nil, top_level) } if found

      construct(constant(name) { missing(name, nil, top_level) }, name, arguments)
    end

    def call(owner, name, arguments)
      found = own_method(owner, name) || other_method(owner, name)
      return invoke(found, arguments) { missing_in(owner, name) } if found
      return construct(owner.const_get(name), name, arguments) if holds?(owner, name)
      return owner.__send__(name, *arguments) if own_method(owner, 'method_missing')

      missing_in(owner, name)
    end

    def get(owner, name)
      return owner.const_get(name) if holds?(owner, name)

      bare?(owner, name, name) ? Members.ask(owner, :instance_variable_get, "@#{name}") : call(owner, name, [])
    end

    def put(owner, name, value)
      return call(owner, "#{name}=", [value]) unless bare?(owner, name, "#{name}=")

      Members.ask(owner, :instance_variable_set, "@#{name}", value)
    end

    private

    def bare?(owner, name, accessor)
      !own_method(owner, accessor) && Members.ask(owner, :instance_variable_defined?, "@#{name}")
    end

    def holds?(owner, name)
      Members.module?(owner) && name.match?(/\A[A-Z]/) && owner.const_defined?(name, false)
    end

    def in_a_module(name)
      only(name, homes.map { |home| own_method(home, name) }.compact.uniq(&:owner))
    end

    def constant(name)
      return yield unless name.match?(/\A[A-Z]/) && @loader.load_definer(name)

      home = only(name, [Object, *@loader.modules].select { |it| holds?(it, name) }.uniq { |it| it.const_get(name) })
      home ? home.const_get(name) : yield
    end

    def construct(type, name, arguments)
      missing(name, nil, top_level) unless Members.class_of(type) <= Class
      initializer = type.instance_method(:initialize)
      refuse_redefined(initializer)
      return type.new(*arguments) if Members.takes?(initializer.parameters, arguments.size)

      missing(name, nil, [{ name: name, signature: Members.signature("#{name}#initialize", initializer.parameters) }])
    end

    def invoke(method, arguments)
      refuse_redefined(method)
      Members.takes?(method.parameters, arguments.size) ? method.call(*arguments) : yield
    end

    # Where a function may be besides the top level. A module's instance methods need an object.
    def homes
      @loader.modules.flat_map do |home|
        home.is_a?(Class) || home.singleton_methods.any? ? [home] : [Object.new.extend(home)]
      end
    end

    # A function at the top level is a private method of every object, but belongs to none but MAIN.
    def own?(method, object)
      @loader.own?(method.source_location&.first) && (MAIN.equal?(object) || !Object.ancestors.include?(method.owner))
    end

    def own_method(object, name)
      spelt(object, name).find { |method| own?(method, object) }
    end

    # Such as a Struct's or an Array's. What all objects have would hide that one is missing.
    def other_method(object, name)
      spelt(object, name).find { |method| name == 'to_s' || !Object.ancestors.include?(method.owner) }
    end

    def spelt(object, name)
      Members.spellings(name).map { |spelling| Members.method_of(object, spelling) }.compact
    end

    def only(name, found)
      places = found.map { |it| it.is_a?(Method) ? it.owner.inspect[/[\w:]+(?=>*\z)/].sub('Class:', '') : it }
      found.size > 1 ? unfit(Redefinitions.sentence(places, name)) : found.first
    end

    def refuse_redefined(method)
      why = @redefinitions.of(method.owner, method.name) and unfit(why)
    end

    def top_level
      classes = @loader.modules.map { |it| { name: Members.name_of(it), signature: "#{it.class.name.downcase} #{it}" } }
      [MAIN, *homes].flat_map { |home| listed(home) } + classes
    end

    def listed(object)
      own = Members.methods_of(object).select { |method| own?(method, object) }.sort_by(&:name)
      own.map { |method| { name: method.name, signature: Members.signature(method.name, method.parameters) } }
    end

    def missing_in(owner, name)
      missing(name, Members.name_of(Members.module?(owner) ? owner : Members.class_of(owner)), listed(owner))
    end

    def missing(name, owner, found)
      trouble = Members.spellings(owner || name).map { |spelling| @loader.trouble_with(spelling) }.compact.first
      unfit(trouble) if trouble
      Kernel.throw Names, "missing #{JSON.generate({ name: name, owner: owner, found: found })}"
    end

    def unfit(why)
      Kernel.throw Names, "unfit #{JSON.generate(Console.utf8(why))}"
    end
  end
end
