//! The attributes of a `launch` request.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use mmbasic_tools::debugger::Launch;
use mmbasic_tools::error_report::render_load_error;
use mmbasic_tools::replay::Replay;
use serde::Deserialize;
use serde_json::Value;

use crate::desktop::drive;
use crate::desktop::replay_file::read_replay;
use crate::options::RunOptions;
use crate::output;
use crate::session::{collect_source_paths, create_settings};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Attributes {
    pub program: PathBuf,
    args: Option<Arguments>,
    cwd: Option<PathBuf>,
    stop_on_entry: Option<bool>,
    headless: Option<bool>,
    pub no_debug: Option<bool>,
    /// Has the attributes in `OPTION_NAMES`.
    #[serde(flatten)]
    others: Value,
}

/// The attributes that are command-line options with a value.
const OPTION_NAMES: [&str; 5] = ["replay", "keys", "seed", "board", "sd"];

#[derive(Deserialize)]
#[serde(untagged, expecting = "`args` must be a string or an array of strings")]
enum Arguments {
    Text(String),
    Words(Vec<String>),
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct Options {
    #[command(flatten)]
    run: RunOptions,
}

impl Attributes {
    fn parse_options(&self) -> Result<RunOptions> {
        let format_option = |name| match &self.others[name] {
            Value::Null => None,
            Value::String(text) => (!text.is_empty()).then(|| format!("--{name}={text}")),
            value => Some(format!("--{name}={value}")),
        };
        let headless = (self.headless == Some(true)).then(|| "--headless".into());
        let words = OPTION_NAMES.into_iter().filter_map(format_option).chain(headless);
        Options::try_parse_from(words).map(|options| options.run).map_err(|error| {
            let message = error.to_string();
            anyhow!("{}", message.lines().next().unwrap_or_default().trim_start_matches("error: "))
        })
    }

    /// Loads the program and its replay as they now are on disk.
    pub fn load(&self) -> Result<(RunOptions, Launch)> {
        if let Some(directory) = self.cwd.as_ref().filter(|path| !path.as_os_str().is_empty()) {
            let context = || format!("cannot use {} as `cwd`", directory.display());
            std::env::set_current_dir(directory).with_context(context)?;
        }
        let options = self.parse_options()?;
        let program =
            drive::load_program(&self.program, options.sd.as_deref()).map_err(|error| {
                let report = render_load_error(&error, &output::get_base_directory());
                anyhow!("{}", anstream::adapter::strip_str(report.trim_end()))
            })?;
        let settings = create_settings(&options, false);
        let mut replay = match &options.machine.replay {
            Some(path) => read_replay(path)?,
            None => Replay::from_settings(&settings),
        };
        if options.machine.has_board() {
            replay.board = settings.board;
        }
        let command_line = match &self.args {
            Some(Arguments::Text(text)) => text.clone(),
            Some(Arguments::Words(words)) => words.join(" "),
            None => String::new(),
        };
        replay.command_line = replay.resolve_command_line(command_line.as_bytes()).to_vec();
        let launch = Launch {
            card: drive::open_card(&collect_source_paths(&program), options.sd.as_deref())?,
            program: Rc::new(program),
            replay,
            keys: settings.keys,
            stop_after: None,
            opens_window: false,
            keeps_directory: false,
            stops_on_entry: self.stop_on_entry == Some(true) && self.no_debug != Some(true),
            ends_with_replay: options.headless,
        };
        Ok((options, launch))
    }
}
