(comparison_operator operators: _ @operator)
(binary_operator operator: _ @operator)
(boolean_operator left: (_) @operand operator: _ @operator right: (_) @operand)
(augmented_assignment operator: _ @operator)
(call function: (identifier) @operator)
(not_operator argument: (_) @operand)
(unary_operator argument: (_) @operand)
[(integer) (float) (true) (false)] @constant
(call
  function: (identifier) @_range (#eq? @_range "range")
  arguments: (argument_list [(identifier) (attribute) (call)] @bound .))
(if_statement condition: (_) @condition)
(elif_clause condition: (_) @condition)
(if_clause (_) @condition)
(conditional_expression . (_) . (_) @condition)
(block
  [(expression_statement) (break_statement) (continue_statement) (return_statement) (raise_statement)] @statement
  (#not-match? @statement "^[\"']"))
(list (expression) @item)
(set (expression) @item)
(comparison_operator (tuple (expression) @item))
(type) @exempt
((comparison_operator) @exempt (#match? @exempt "^__name__ "))
