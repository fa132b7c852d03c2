//! Finding an XML answer among debugging prints.

/// The stretch of `output` that is a `root` element, and the same less its lines of plain text.
pub(crate) fn xml_without_noise(output: &str, root: &str) -> Vec<String> {
    let Some(start) = output.find(&format!("<{root}")) else {
        return Vec::new();
    };
    let document = &output[start..];
    let closing = format!("</{root}>");
    let end = match document.find(&closing) {
        Some(at) => at + closing.len(),
        None => document.find("/>").map_or(document.len(), |at| at + 2),
    };
    let document = &document[..end];
    let tags = document
        .lines()
        .filter(|line| line.trim_start().starts_with('<'));
    vec![document.to_owned(), tags.collect()]
}
