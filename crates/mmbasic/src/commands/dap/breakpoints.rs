//! The requests that set breakpoints, and the conversion of source positions.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use mmbasic_syntax::{Location, Program};
use mmbasic_tools::debugger::{Breakpoint, Breakpoints, Site, Trigger};
use serde_json::{Value, json};

use super::connection::{Request, Response};
use crate::desktop::drive;

/// The client's conventions for source positions.
#[derive(Default)]
pub struct Positions {
    pub has_zero_based_lines: bool,
    pub has_zero_based_columns: bool,
    /// The client's own spelling of each file that it has named, by canonical path.
    client_paths: HashMap<PathBuf, PathBuf>,
}

impl Positions {
    /// Returns the canonical form of the client's `path`, and remembers the spelling.
    pub fn register_path(&mut self, path: &Path) -> PathBuf {
        let absolute_path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let canonical_path = path.canonicalize().unwrap_or_else(|_| absolute_path.clone());
        self.client_paths.insert(canonical_path.clone(), absolute_path);
        canonical_path
    }

    /// Adds the `source`, `line` and `column` of `location` to the object `body`.
    pub fn add_location(&self, body: &mut Value, location: &Location) {
        let path = location.path.canonicalize().unwrap_or_else(|_| location.path.clone());
        let path = self.client_paths.get(&path).unwrap_or(&path);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        body["source"] = json!({ "name": name, "path": path.to_string_lossy() });
        body["line"] = (location.line - u32::from(self.has_zero_based_lines)).into();
        let before = location.text.get(..location.span.start as usize).unwrap_or_default();
        let column = String::from_utf8_lossy(before).encode_utf16().count();
        body["column"] = (column + usize::from(!self.has_zero_based_columns)).into();
    }

    /// Returns the protocol's `Breakpoint` for `breakpoint` in `program`.
    pub fn describe_breakpoint(&self, breakpoint: &Breakpoint, program: Option<&Program>) -> Value {
        let mut body = json!({ "id": breakpoint.id, "verified": true });
        match program.map(|program| (program, breakpoint.verify(program))) {
            Some((program, Ok(Some(index)))) => {
                self.add_location(
                    &mut body,
                    &program.location(index, program.statement(index).span),
                );
                // A column would make an editor show an inline breakpoint.
                body.as_object_mut().map(|fields| fields.remove("column"));
            }
            Some((_, Err(message))) => {
                (body["verified"], body["message"]) = (false.into(), message.into());
            }
            Some((_, Ok(None))) | None => {}
        }
        body
    }

    /// Handles `setBreakpoints`, `setFunctionBreakpoints` and `setDataBreakpoints`.
    pub fn set_breakpoints(
        &mut self,
        request: &Request,
        breakpoints: &mut Breakpoints,
        program: Option<&Program>,
    ) -> Response {
        let source_path = match request.arguments["source"]["path"].as_str() {
            _ if request.command != "setBreakpoints" => None,
            Some(path) if !path.is_empty() => Some(self.register_path(path.as_ref())),
            _ => return Err("`source.path` must name a file".into()),
        };
        let is_data = request.command == "setDataBreakpoints";
        let parse_site = |item: &Value| match &source_path {
            Some(path) => {
                let line = u32::try_from(item.get("line").unwrap_or(item).as_u64()?).ok()?;
                let line = line.saturating_add(self.has_zero_based_lines.into());
                Some(Site::Line { path: path.clone(), line })
            }
            None if is_data => {
                serde_json::from_str(item["dataId"].as_str()?).ok().map(Site::Variable)
            }
            None => Some(Site::Routine(item["name"].as_str()?.into())),
        };
        let parse_item = |item: &Value| {
            let [condition, hit_condition, log_message] =
                ["condition", "hitCondition", "logMessage"]
                    .map(|key| item[key].as_str().unwrap_or_default().to_owned());
            Some((parse_site(item)?, Trigger { condition, hit_condition, log_message }))
        };
        let items =
            ["breakpoints", "lines"].iter().find_map(|key| request.arguments[key].as_array());
        let replacements: Option<_> = items.into_iter().flatten().map(parse_item).collect();
        let is_in_group = |site: &Site| match site {
            Site::Line { path, .. } => Some(path) == source_path.as_ref(),
            Site::Routine(_) => source_path.is_none() && !is_data,
            Site::Variable(_) => is_data,
        };
        let replacements =
            replacements.ok_or("a breakpoint has no valid `line`, `name` or `dataId`")?;
        let ids = breakpoints.replace(is_in_group, replacements);

        // Before the launch, a file's lines are verified as if it were the program.
        let file_path = source_path.filter(|path| program.is_none() && path.is_file());
        let file_program = file_path.and_then(|path| drive::load_program(&path, None).ok());
        let program = program.or(file_program.as_ref());
        let entries = ids.iter().flat_map(|&id| breakpoints.entries().iter().find(|e| e.id == id));
        let bodies: Vec<_> =
            entries.map(|entry| self.describe_breakpoint(entry, program)).collect();
        Ok(json!({ "breakpoints": bodies }))
    }
}
