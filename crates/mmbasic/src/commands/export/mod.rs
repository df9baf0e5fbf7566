//! `mmbasic export`: a program and its files as one web page.

mod source;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueHint};
use mmbasic_cmm2::input::Key;
use mmbasic_syntax::{LoadError, Program};
use mmbasic_tools::archive::{Archive, format_entry_name, write_zip};
use mmbasic_tools::export::{Page, PageSettings};
use mmbasic_tools::text::{format_count, to_printable};

use super::licenses;
use crate::desktop::output_file::{OutputGuard, OutputOption};
use crate::exit_status::ExitStatus;
use crate::options::Generation;
use crate::output;
use source::Source;

const OUTPUT: OutputOption = OutputOption { name: "-o", extensions: &["html", "htm"] };
const INSTALL_HINT: &str = "run `cargo install-player` in mmbasic's source directory";

#[derive(Args)]
pub struct Arguments {
    /// A program, a directory or a zip file [default: the whole computer, with the bundled programs]
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    path: Option<PathBuf>,

    /// The page to write [default: the name of FILE, with .html]
    #[arg(short, long, value_name = "F.html", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// The page's title [default: the program's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// The directory to pack, which has to contain the program [default: its own]
    #[arg(long, value_name = "DIR", requires = "path", value_hint = ValueHint::DirPath)]
    sd: Option<PathBuf>,

    /// Leave out files and directories whose name or path matches, such as '*.txt'
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,

    /// The keys that the buttons press on a touch screen
    #[arg(long, value_name = "KEYS", value_delimiter = ',', default_value = "space,enter,esc")]
    #[arg(value_parser = |name: &str| name.parse::<Key>().map(|_| name.to_owned()))]
    buttons: Vec<String>,

    /// The program's MM.CMDLINE$
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    #[arg(allow_hyphen_values = true)]
    args: String,

    /// The hardware generation [default: g2]
    #[arg(long, value_enum)]
    board: Option<Generation>,

    /// The player to use [default: the one that `cargo install-player` installed]
    #[arg(long, value_name = "F.html", value_hint = ValueHint::FilePath)]
    player: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<ExitStatus> {
    write_page(arguments).map(|()| ExitStatus::Success).or_else(|error| {
        let error = error.downcast::<LoadError>()?;
        output::print_load_error(&error);
        Ok(ExitStatus::from(&error))
    })
}

fn write_page(arguments: &Arguments) -> Result<()> {
    let (player_path, player) = read_player(arguments.player.as_deref())?;
    let source =
        Source::open(arguments.path.as_deref(), arguments.sd.as_deref(), &arguments.exclude)?;
    let output_path = arguments.output.clone().unwrap_or(format!("{}.html", source.name).into());
    let output_file = OutputGuard::new(&[]).open(OUTPUT, &output_path)?;

    // The rest reads the archive back, and so checks what a browser will get.
    let card = write_zip(&*source.file_system, &source.paths)?;
    let root = source.file_system.root();
    let archive = Archive::extract(&card, root)?;
    let file_names = list_file_names(&source, &archive)?;
    let program = match arguments.path {
        Some(_) => choose_program(&source, &archive)?,
        None => None,
    };

    let program_name = program.and_then(Path::file_stem).map(|name| name.to_string_lossy());
    let settings = PageSettings {
        program: program.map(|path| format_entry_name(root, path)),
        opens_file_manager: arguments.path.is_some(),
        command_line: arguments.args.clone(),
        is_first_generation: matches!(arguments.board, Some(Generation::G1)),
        buttons: arguments.buttons.clone(),
    };
    let page = Page {
        title: arguments.title.as_deref().or(program_name.as_deref()).unwrap_or(&source.name),
        settings: &settings,
        card: &card,
        file_names: &file_names,
        license_notices: &licenses::format_notices(),
    };
    let html = page.render(&player).with_context(|| {
        format!("{} is not mmbasic's player: {INSTALL_HINT}", player_path.display())
    })?;
    output_file.commit_bytes(html.as_bytes())?;
    output::print_to_stdout(&format_summary(&page, &output_path, html.len()))
}

/// Returns the path and the text of the player.
fn read_player(path: Option<&Path>) -> Result<(PathBuf, String)> {
    let installed_name = concat!("mmbasic/player-", env!("CARGO_PKG_VERSION"), ".html");
    let installed_path = dirs::data_local_dir().unwrap_or_default().join(installed_name);
    let player_path = path.map_or(installed_path, Path::to_owned);
    match std::fs::read_to_string(&player_path) {
        Ok(player) => Ok((player_path, player)),
        Err(error) if error.kind() == ErrorKind::NotFound && path.is_none() => {
            bail!("the browser's player is not installed: {INSTALL_HINT}")
        }
        Err(error) => Err(error).context(format!("cannot read {}", player_path.display())),
    }
}

/// Returns the names of the files of `source`, after checking that `archive` has each.
fn list_file_names(source: &Source, archive: &Archive) -> Result<Vec<String>> {
    let (root, packed_files) = (source.file_system.root(), archive.file_system());
    let mut names = Vec::new();
    for name in source.paths.iter().map(|path| format_entry_name(root, path)) {
        let metadata = packed_files.metadata(Path::new(&name)).ok().with_context(|| {
            format!("a CMM2 cannot store {name}: is there a name that differs only in letter case?")
        })?;
        names.extend((!metadata.is_dir()).then_some(name));
    }
    Ok(names)
}

/// Returns the program that the page runs, after checking that it loads from `archive`. Returns
/// `None` if the visitor has to choose.
fn choose_program<'a>(source: &'a Source, archive: &'a Archive) -> Result<Option<&'a Path>> {
    let Some(path) = source.program.as_deref().or(archive.find_main_program()) else {
        if archive.programs().is_empty() {
            bail!("{} has no .bas file", source.name);
        }
        output::print_message(
            "no program is clearly the main one, so the page opens the file manager",
        );
        return Ok(None);
    };
    Program::load(&*archive.file_system(), path, mmbasic_builtins::keyword_table()).inspect_err(|_| {
        output::print_message(
            "the program does not load from the packed files; if one is missing, check --exclude, \
             or pack a directory that has it with --sd",
        );
    })?;
    Ok(Some(path))
}

fn format_summary(page: &Page, output_path: &Path, byte_count: usize) -> String {
    let mut summary: String =
        page.file_names.iter().map(|name| format!("packed {}\n", to_printable(name))).collect();
    summary += &format!(
        "wrote {}: {}, {:.1} MB",
        output::display_path(output_path),
        format_count(page.file_names.len(), "file"),
        byte_count as f64 / 1e6
    );
    summary
        .extend(page.settings.program.iter().map(|name| format!(", runs {}", to_printable(name))));
    summary + "\n"
}
