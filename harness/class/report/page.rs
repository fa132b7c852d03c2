//! `index.html`: a viewer for the results, in one file with them.

use std::io::{self, BufWriter, Write};

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::attention::KINDS;
use crate::harness::class::results::Results;

const PAGE: &str = include_str!("page/page.html");
const STYLE: &str = concat!(
    include_str!("page/page.css"),
    include_str!("page/heat-map.css"),
    include_str!("page/panel.css"),
    include_str!("page/bugs.css"),
);
const SCRIPT: &str = concat!(
    include_str!("page/dom.js"),
    include_str!("page/memory.js"),
    include_str!("page/fest.js"),
    include_str!("page/anonymity.js"),
    include_str!("page/address.js"),
    include_str!("page/heat-map.js"),
    include_str!("page/findings.js"),
    include_str!("page/attention.js"),
    include_str!("page/comments.js"),
    include_str!("page/bugs.js"),
    include_str!("page/grades.js"),
    include_str!("page/record.js"),
    include_str!("page/failure.js"),
    include_str!("page/panel.js"),
    include_str!("page/main.js"),
);

pub(super) fn write(results: &Results, file: &mut dyn Write) -> io::Result<()> {
    let page = PAGE.replace("/* STYLE */", STYLE);
    let page = page.replace("/* SCRIPT */", SCRIPT);
    let page = page.replacen("\"KINDS\"", &serde_json::to_string(&KINDS)?, 1);
    let (before, after) = page
        .split_once("RESULTS")
        .expect("the page has a place for the results");
    file.write_all(before.as_bytes())?;
    pack(results, file)?;
    file.write_all(after.as_bytes())
}

/// Gzip keeps a large class small, and in base 64 nobody's text can be read as markup.
fn pack(results: &Results, file: &mut dyn Write) -> io::Result<()> {
    let base64 = EncoderWriter::new(file, &STANDARD);
    let mut json = BufWriter::new(GzEncoder::new(base64, Compression::default()));
    serde_json::to_writer(&mut json, results)?;
    json.into_inner()?.finish()?.finish()?;
    Ok(())
}
