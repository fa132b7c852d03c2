; What each name is. uses.rs explains the captures.
[(module) (function_definition) (lambda) (class_definition)
 (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope

(module (function_definition name: (_) @function))
(module (decorated_definition (function_definition name: (_) @function)))
(function_definition name: (_) @local)
(class_definition name: (_) @type) @explicit
(class_definition body: (_ (function_definition name: (_) @method)))
(class_definition body: (_ (decorated_definition (function_definition name: (_) @method))))
(class_definition body: (_ (expression_statement (assignment left: (identifier) @method))))
(assignment left: (attribute attribute: (_) @method))

(assignment left: [(identifier) @variable (pattern_list (identifier) @variable) (tuple_pattern (identifier) @variable)]
  right: (_)? @value)
(named_expression name: (_) @variable value: (_) @value)
(for_statement left: [(identifier) @variable (_ (identifier) @variable)])
(for_in_clause left: [(identifier) @variable (_ (identifier) @variable)])
(as_pattern_target (identifier) @variable)
(parameters [(identifier) @variable (typed_parameter . (identifier) @variable) (_ name: (identifier) @variable)])
(lambda_parameters (identifier) @variable)
(keyword_argument name: (_) @label)
(global_statement (identifier) @label)

[(import_statement) (import_from_statement)] @import
(import_from_statement module_name: (_) @receiver name: (dotted_name (identifier) @member))
(import_from_statement module_name: (_) @receiver name: (aliased_import name: (dotted_name (identifier) @member)))
(attribute object: (_) @receiver attribute: (_) @member)
(identifier) @name
