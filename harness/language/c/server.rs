//! Building a submission's functions as a library, and the server that calls them.

use std::path::Path;

use anyhow::{Result, ensure};
use include_dir::include_dir;

use super::declarations::Unit;
use crate::harness::language::WORKSHOP;
use crate::harness::language::lone_file::argument;
use crate::harness::language::protocol::{Dialect, Server, Site};
use crate::harness::os::Launch;
use crate::harness::os::files::read_regular;
use crate::harness::workdir::Refusal;
use crate::text::Decoded;

/// The most bytes that are read of a file after the preprocessor.
const LONGEST: usize = 16 << 20;
/// Its own `read` or `index` is the one that it calls, and a function that it lacks fails only if called.
const LINKING: &str = match cfg!(target_os = "macos") {
    true => "-Wl,-undefined,dynamic_lookup",
    false => "-Wl,-Bsymbolic,-z,lazy",
};

pub(super) const SERVER: Server = Server {
    code: include_dir!("$CARGO_MANIFEST_DIR/harness/language/c/server"),
    prepare,
    dialect: Dialect {
        constants: ["NULL", "true", "false"],
        has_tuples: false,
        has_booleans: false,
        ..Dialect::PYTHON
    },
};

fn prepare(site: &mut Site<'_>) -> Result<Launch> {
    let (flags, workshop) = (site.flags, site.folder.join(WORKSHOP));
    let mut units = Vec::new();
    for (number, source) in site.sources.iter().enumerate() {
        let words = format!("-O2 -E -x c -iquote . -o {WORKSHOP}/{number}.i");
        compile(site, &words, [&[argument(source)], flags].concat())?;
        let code = read_regular(&workshop.join(format!("{number}.i")), LONGEST)?;
        units.push((source, Unit::of(&Decoded::utf8(&code).text)));
    }
    let is_included = |source: &Path| {
        let mut others = units.iter().filter(|(other, _)| *other != source);
        others.any(|(_, unit)| unit.files.iter().any(|file| source == file))
    };
    let mut files = Vec::new();
    for (number, (source, unit)) in units.iter().filter(|it| !is_included(it.0)).enumerate() {
        // As a system's header, our code is not held to the course's warnings.
        let start = "#pragma GCC system_header\n#include \"testfest-types.h\"\n";
        let name = format!("testfest-{number}");
        site.write(
            &format!("{name}.h"),
            &(start.to_owned() + &unit.table(number)),
        )?;
        let whole = format!("#include \"{}\"\n#include \"{name}.h\"\n", source.display());
        site.write(&format!("{name}.c"), &whole)?;
        files.push(format!("{WORKSHOP}/{name}.c"));
    }
    let library = format!("{WORKSHOP}/submission.so");
    let words = format!("-O2 -g -fPIC -shared -pthread -iquote . {LINKING} -o {library}");
    compile(site, &words, [&files, flags, &["-lm".to_owned()]].concat())?;
    let sanitizers = flags.iter().filter(|flag| flag.starts_with("-fsanitize"));
    let words = format!("-o {WORKSHOP}/serve {WORKSHOP}/testfest-serve.c -ldl");
    compile(site, &words, sanitizers.cloned().collect())?;
    Ok(Launch::new(workshop.join("serve"), [library]))
}

fn compile(site: &mut Site<'_>, words: &str, more: Vec<String>) -> Result<()> {
    let launch = site.tool("cc", words.split(' ').map(str::to_owned).chain(more))?;
    let ending = (site.run)(launch)?.ending;
    let failure = || Refusal(format!("the build failed: cc {ending}"));
    ensure!(ending.is_clean(), failure());
    Ok(())
}
