(binary_expression operator: _ @operator)
(binary_expression left: (_) @operand operator: ["&&" "||"] right: (_) @operand)
(assignment_expression operator: _ @operator)
(update_expression operator: _ @operator)
(unary_expression argument: (_) @operand)
[(number_literal) (char_literal)] @constant
(if_statement condition: (parenthesized_expression (_) @condition))
(conditional_expression condition: (_) @condition)
[(expression_statement) (break_statement) (continue_statement)] @statement
