(binary_expression operator: _ @operator)
(binary_expression left: (_) @operand operator: ["&&" "||"] right: (_) @operand)
(assignment_expression operator: _ @operator)
(update_expression ["++" "--"] @operator)
(method_invocation name: (identifier) @operator)
(unary_expression operand: (_) @operand)
[(decimal_integer_literal) (decimal_floating_point_literal) (character_literal) (true) (false)] @constant
(if_statement condition: (parenthesized_expression (_) @condition))
(ternary_expression condition: (_) @condition)
[(expression_statement) (break_statement) (continue_statement)] @statement
(array_initializer (expression) @item)
