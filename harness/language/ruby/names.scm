; What each name is. uses.rs explains the captures.
[(program) (method) (singleton_method) (class) (module) (block) (do_block)] @scope

[(class name: (constant) @type) (module name: (constant) @type) (assignment left: (constant) @type)]
(program (method name: (_) @function))
(singleton_method name: (_) @function)
(module body: (_ (method name: (_) @function)))
(method name: (_) @method)
((call method: (identifier) @maker arguments: (_ (simple_symbol) @method)) (#match? @maker "^(attr_\\w+|new)$"))

(assignment left: [(identifier) @variable (left_assignment_list (identifier) @variable)] right: (_) @value)
(operator_assignment left: (identifier) @variable)
(for pattern: (identifier) @variable)
[(method_parameters (identifier) @variable) (block_parameters (identifier) @variable)
 (lambda_parameters (identifier) @variable) (destructured_parameter (identifier) @variable)
 (optional_parameter name: (_) @variable) (keyword_parameter name: (_) @variable)
 (splat_parameter name: (_) @variable)]

((call method: (identifier) @loader arguments: (_ (string (string_content) @name))) @import (#eq? @loader "require"))
(call receiver: (_) @receiver method: (_) @member)
(block_argument (simple_symbol) @member)
((call method: (identifier) @sender arguments: (_ . (simple_symbol) @member))
 (#match? @sender "^(send|public_send|method|inject|reduce)$"))
[(identifier) (constant)] @name
