//! The requests that read and change a stopped program.

use base64::prelude::{BASE64_STANDARD, Engine};
use mmbasic_tools::debugger::{Console, Container, ImageId, Item, Reply, Resume, Target};
use serde_json::{Value, json};

use super::breakpoints::Positions;
use super::connection::{Request, Response};
use crate::desktop::recording::encode_png;

/// The most children in one response. A client that pages can fetch the others.
const MAX_CHILDREN: usize = 5_000;

/// The state of one stop. A frame id is a frame index plus 1.
#[derive(Default)]
pub struct Inspection {
    /// A `variablesReference` is an index into this, plus 1.
    containers: Vec<Container>,
    /// Set by a command in the debug console that resumes the program.
    pub resume: Option<Resume>,
    /// Set when the debug console has changed a value.
    pub has_changed_state: bool,
}

fn find_frame_index(request: &Request, target: &mut Target) -> Result<usize, String> {
    let id = request.find_index("frameId").unwrap_or(1);
    let is_active = (1..=target.program.collect_stack_frames().len()).contains(&id);
    if is_active { Ok(id - 1) } else { Err(format!("there is no frame {id}")) }
}

impl Inspection {
    /// Returns `None` if `request` is not an inspection.
    pub fn handle(
        &mut self,
        request: &Request,
        target: &mut Target,
        positions: &Positions,
    ) -> Option<Response> {
        Some(match &*request.command {
            "stackTrace" => Ok(list_frames(request, target, positions)),
            "scopes" => self.list_scopes(request, target),
            "variables" => self.list_variables(request, target),
            "evaluate" => self.evaluate(request, target),
            "setVariable" | "setExpression" => self.set_value(request, target),
            "dataBreakpointInfo" => Ok(self
                .describe_watch(request, target)
                .unwrap_or_else(|message| json!({ "dataId": null, "description": message }))),
            "images" => Ok(list_images(target)),
            "image" => encode_image(request, target),
            _ => return None,
        })
    }

    /// Returns the fields of `item`, with its value under `value_key`.
    fn describe_item(&mut self, item: Item, value_key: &str) -> Value {
        let mut body = json!({ value_key: item.value, "variablesReference": 0 });
        if !item.type_name.is_empty() {
            body["type"] = item.type_name.into();
        }
        if item.is_constant {
            body["presentationHint"] = json!({ "attributes": ["constant", "readOnly"] });
        }
        if let Some(container) = item.children {
            if let Some(count) = container.indexed_count() {
                body["indexedVariables"] = count.into();
            }
            body["variablesReference"] = self.add_container(container).into();
        }
        body
    }

    fn add_container(&mut self, container: Container) -> usize {
        self.containers.push(container);
        self.containers.len()
    }

    fn find_container(&self, request: &Request) -> Result<Container, String> {
        let index = request.find_index("variablesReference").and_then(|id| id.checked_sub(1));
        let container = index.and_then(|index| self.containers.get(index));
        container.cloned().ok_or_else(|| "`variablesReference` is not from this stop".into())
    }

    fn list_scopes(&mut self, request: &Request, target: &mut Target) -> Response {
        let scopes = [
            ("Locals", Container::Locals(find_frame_index(request, target)?)),
            ("Globals", Container::Globals),
            ("Constants", Container::Constants),
            ("Sprites", Container::Sprites),
            ("Pages", Container::Pages),
        ];
        let scopes = scopes.map(|(name, container)| {
            // An editor expands the first scope that is not expensive.
            let is_expensive = !matches!(container, Container::Locals(_) | Container::Globals);
            let reference = self.add_container(container);
            json!({ "name": name, "variablesReference": reference, "expensive": is_expensive })
        });
        Ok(json!({ "scopes": scopes }))
    }

    fn list_variables(&mut self, request: &Request, target: &mut Target) -> Response {
        let container = self.find_container(request)?;
        let other_kind = if container.indexed_count().is_some() { "named" } else { "indexed" };
        let count = match request.find_index("count") {
            _ if request.arguments["filter"] == other_kind => 0,
            None | Some(0) => MAX_CHILDREN,
            Some(count) => count.min(MAX_CHILDREN),
        };
        let start = request.find_index("start").unwrap_or(0);
        let items = target.collect_children(&container, start..start.saturating_add(count));
        let variables = Vec::from_iter(items.into_iter().map(|item| {
            let (name, source) = (item.name.clone(), item.source.clone());
            let mut body = self.describe_item(item, "value");
            body["name"] = name.into();
            if let Some((_, expression)) = source {
                body["evaluateName"] = expression.into();
            }
            body
        }));
        Ok(json!({ "variables": variables }))
    }

    fn evaluate(&mut self, request: &Request, target: &mut Target) -> Response {
        let (frame_index, text) =
            (find_frame_index(request, target)?, request.require_text("expression")?);
        let reply = match request.arguments["context"] == "repl" {
            true => Console { frame_index }.execute(target, text)?,
            false => Reply::Value(target.inspect(frame_index, text)?),
        };
        let mut value = String::new();
        match reply {
            Reply::Value(item) => return Ok(self.describe_item(item, "result")),
            Reply::Text(text) => value = text.trim_end().into(),
            Reply::Changed => self.has_changed_state = true,
            Reply::Image(mut frame) => target.program.present_frame(&mut frame),
            Reply::Resume(resume) => self.resume = Some(resume),
        }
        Ok(self.describe_item(Item { value, ..Item::default() }, "result"))
    }

    /// Returns the frame index and the expression of the variable that `request` names: a child of
    /// its `variablesReference` if it has one, and otherwise an expression.
    fn find_source(
        &self,
        request: &Request,
        target: &mut Target,
    ) -> Result<(usize, String), String> {
        let name = request.require_text("name").or_else(|_| request.require_text("expression"))?;
        if request.find_index("variablesReference").is_none_or(|reference| reference == 0) {
            return Ok((find_frame_index(request, target)?, name.into()));
        }
        match self.find_container(request)? {
            Container::Array { frame_index, name: array, .. } => Ok((frame_index, array + name)),
            container => {
                let mut items = target.collect_children(&container, 0..MAX_CHILDREN).into_iter();
                let item = items.find(|item| item.name.eq_ignore_ascii_case(name));
                item.and_then(|item| item.source).ok_or_else(|| format!("{name} is not a variable"))
            }
        }
    }

    fn set_value(&mut self, request: &Request, target: &mut Target) -> Response {
        let (frame_index, variable) = self.find_source(request, target)?;
        let item = target.assign(frame_index, &variable, request.require_text("value")?)?;
        Ok(self.describe_item(item, "value"))
    }

    fn describe_watch(&self, request: &Request, target: &mut Target) -> Response {
        let (frame_index, text) = self.find_source(request, target)?;
        let watched = target.resolve_watch(frame_index, &text)?;
        Ok(json!({
            "dataId": json!(watched).to_string(),
            "description": watched.expression,
            "accessTypes": ["write"],
            "canPersist": true,
        }))
    }
}

fn list_frames(request: &Request, target: &mut Target, positions: &Positions) -> Value {
    let calls = target.collect_calls();
    let level_count = request.find_index("levels").filter(|&count| count > 0).unwrap_or(usize::MAX);
    let selected = (1..).zip(&calls).skip(request.find_index("startFrame").unwrap_or(0));
    let frames = Vec::from_iter(selected.take(level_count).map(|(id, call)| {
        let mut body = json!({ "id": id, "name": call.name, "line": 0, "column": 0 });
        call.location.iter().for_each(|location| positions.add_location(&mut body, location));
        body
    }));
    json!({ "stackFrames": frames, "totalFrames": calls.len() })
}

fn list_images(target: &mut Target) -> Value {
    let video = &target.program.machine_mut().video;
    let screen = (ImageId::Screen, video.mode().width, video.mode().height);
    let images = [screen].into_iter().chain(ImageId::list(video)).map(
        |(id, width, height)| json!({ "name": id.to_string(), "width": width, "height": height }),
    );
    json!({ "images": images.collect::<Vec<_>>() })
}

fn encode_image(request: &Request, target: &mut Target) -> Response {
    let id: ImageId = request.require_text("name")?.parse()?;
    let frame = id.render(&mut target.program.machine_mut().video)?;
    let png = BASE64_STANDARD.encode(encode_png(&frame).map_err(|error| error.to_string())?);
    Ok(json!({ "width": frame.width, "height": frame.height, "png": png }))
}
