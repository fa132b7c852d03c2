//! The functions that a file of C defines, and the code through which the server calls them.

use tree_sitter::Node;

use crate::text::joined;

/// What the submission's own files come to after the preprocessor, with the file of each line.
#[derive(Default)]
pub(super) struct Unit {
    code: String,
    pub files: Vec<String>,
}

/// A parameter's or a result's.
struct Type {
    base: String,
    stars: usize,
}

impl Unit {
    pub fn of(preprocessed: &str) -> Self {
        let (mut unit, mut file) = (Self::default(), "");
        for line in preprocessed.lines() {
            if let Some(marker) = line.strip_prefix('#') {
                let is_marker = marker.trim_start().starts_with(char::is_numeric);
                file = (marker.split('"').nth(1).filter(|_| is_marker)).unwrap_or(file);
            } else if !file.starts_with(['/', '<']) {
                unit.code.extend([line, "\n"]);
                unit.files.push(file.trim_start_matches("./").to_owned());
            }
        }
        unit
    }

    /// Code that lists its functions as `tf_functions_NUMBER`, to follow it in one compilation.
    pub fn table(&self, number: usize) -> String {
        let tree = super::C.parse(&self.code);
        let (mut code, mut rows) = (String::new(), String::new());
        let definitions = tree.iter().flat_map(|tree| children(tree.root_node()));
        for (index, node) in definitions.enumerate() {
            let Some((name, declarator, result)) = self.function(node) else {
                continue;
            };
            if name == "main" {
                // Each file may have a demo of its own.
                code += "#pragma weak main\n";
                continue;
            }
            let words = self.code[node.start_byte()..declarator.end_byte()].split_whitespace();
            let signature = joined(words, " ").replace("_Bool", "bool");
            let file = &self.files[node.start_position().row];
            rows += &format!("{{{name:?}, {signature:?}, {file:?}, ");
            rows += &match self.parameters(declarator) {
                Some(parameters) => {
                    code += &caller(index, name, &result, &parameters);
                    let count = parameters.len();
                    format!("tf_call_{index}, {count}, tf_types_{index}}},\n")
                }
                None => "0, 0, 0},\n".to_owned(),
            };
        }
        format!("{code}const struct tf_function tf_functions_{number}[] = {{\n{rows}{{0}}}};\n")
    }

    /// The name, the declarator with the parameters, and the result, if this is a function.
    fn function<'a>(&self, node: Node<'a>) -> Option<(&str, Node<'a>, Type)> {
        let (result, declarator) = self
            .typed(node)
            .filter(|_| node.kind() == "function_definition")?;
        let declarator = declarator.filter(|it| it.kind() == "function_declarator")?;
        let name = declarator.child_by_field_name("declarator")?;
        (name.kind() == "identifier").then(|| (&self.code[name.byte_range()], declarator, result))
    }

    fn parameters(&self, declarator: Node<'_>) -> Option<Vec<Type>> {
        let parameter = |node| {
            let (kind, rest) = self.typed(node)?;
            rest.is_none_or(|it| it.kind() == "identifier")
                .then_some(kind)
        };
        let nodes = children(declarator.child_by_field_name("parameters")?);
        let mut types: Vec<_> = nodes.into_iter().map(parameter).collect::<Option<_>>()?;
        types.retain(|it| !it.is_void());
        Some(types)
    }

    /// The type of a declaration, and what is left of its declarator within its stars and brackets.
    fn typed<'a>(&self, node: Node<'a>) -> Option<(Type, Option<Node<'a>>)> {
        let base = &self.code[node.child_by_field_name("type")?.byte_range()];
        let (mut stars, mut has_brackets) = (0, false);
        let mut rest = node.child_by_field_name("declarator");
        while let Some(inner) = rest {
            match inner.kind().trim_start_matches("abstract_") {
                "pointer_declarator" => {}
                "array_declarator" if !has_brackets => has_brackets = true,
                _ => break,
            }
            (stars, rest) = (stars + 1, inner.child_by_field_name("declarator"));
        }
        let words = base.split_whitespace().filter(|word| *word != "const");
        let base = joined(words, " ");
        (!base.contains('{')).then_some((Type { base, stars }, rest))
    }
}

impl Type {
    fn is_void(&self) -> bool {
        self.base == "void" && self.stars == 0
    }

    fn described(&self) -> String {
        let Self { base, stars } = self;
        let name = base.trim_start_matches("struct ").to_owned() + &"*".repeat(*stars);
        match stars {
            _ if self.is_void() => "{TF_VOID, 0, 0, 0}".to_owned(),
            0 => format!("TF_PLAIN({base}, {name:?})"),
            _ => format!("TF_POINTER({base}, {stars}, {name:?})"),
        }
    }
}

fn caller(index: usize, name: &str, result: &Type, parameters: &[Type]) -> String {
    let argument = |(place, kind): (usize, &Type)| match kind.stars {
        0 => format!("*(TF_PASSED({}) *)tf_arguments[{place}]", kind.base),
        _ => format!("*(void **)tf_arguments[{place}]"),
    };
    let arguments = joined(parameters.iter().enumerate().map(argument), ", ");
    let call = format!("({name})({arguments})");
    let body = match result.is_void() {
        true => call,
        false => format!(
            "__typeof__({call}) tf_value = {call}; __builtin_memcpy(tf_result, &tf_value, sizeof tf_value)"
        ),
    };
    let types = [result].into_iter().chain(parameters);
    let types = joined(types.map(Type::described), ", ");
    format!(
        "static void tf_call_{index}(void *tf_result, void **tf_arguments) {{ {body}; }}\n\
         static const struct tf_type tf_types_{index}[] = {{{types}}};\n"
    )
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}
