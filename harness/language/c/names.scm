; What each name is. uses.rs explains the captures.
[(translation_unit) (function_definition) (compound_statement) (for_statement)] @scope

(function_definition declarator: [
  (function_declarator declarator: (identifier) @function)
  (pointer_declarator (function_declarator declarator: (identifier) @function))
  (pointer_declarator (pointer_declarator (function_declarator declarator: (identifier) @function)))])
[(preproc_def name: (_) @function) (preproc_function_def name: (_) @function) (enumerator name: (_) @function)]
(function_declarator declarator: (identifier) @label)

[(declaration declarator: (identifier) @variable) (init_declarator declarator: (identifier) @variable)
 (pointer_declarator declarator: (identifier) @variable) (array_declarator declarator: (identifier) @variable)
 (parameter_declaration declarator: (identifier) @variable)]

(preproc_include path: (system_lib_string) @name)
(preproc_arg) @code
(identifier) @name
