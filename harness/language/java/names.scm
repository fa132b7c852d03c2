; What each name is. uses.rs explains the captures.
[(class_declaration name: (_) @type) (interface_declaration name: (_) @type)
 (enum_declaration name: (_) @type) (record_declaration name: (_) @type)]
((method_declaration (modifiers) @modifiers name: (_) @function) (#match? @modifiers "\\bstatic\\b"))
(method_declaration name: (_) @method)
(record_declaration parameters: (_ (formal_parameter name: (_) @method)))

(import_declaration) @import
(scoped_identifier scope: (_) @receiver name: (_) @member)
(scoped_type_identifier (_) @receiver . (type_identifier) @member .)
(method_invocation object: (_) @receiver name: (_) @member)
(method_reference . (_) @receiver (identifier) @member .)
(method_invocation !object name: (_) @name)
(type_identifier) @name
([(method_invocation object: (identifier) @name) (field_access object: (identifier) @name)
  (field_access field: (identifier) @name) (method_reference . (identifier) @name)]
 (#match? @name "^[A-Z]"))
