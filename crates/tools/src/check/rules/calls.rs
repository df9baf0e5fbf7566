//! Calls to SUBs and FUNCTIONs: undefined routines and mismatched arguments.

use mmbasic_syntax::ast::{Argument, ArgumentValue, Name, Reference, Stmt, Type};
use mmbasic_syntax::{Form, MAX_CSUB_ARGUMENTS, RoutineKind, STATEMENT_KEYWORDS};

use super::Checker;
use crate::check::diagnostic::DiagnosticCode;
use crate::check::suggest;
use crate::text::format_count;

impl<'a> Checker<'a> {
    pub(super) fn check_sub_call(&mut self, name: &Name, arguments: &[Argument]) {
        match self.program.find_routine(&name.text) {
            Some(routine) if self.program.routines()[routine].kind == RoutineKind::Function => {
                let message = format!("{} is a FUNCTION, not a SUB", name.text);
                let hint =
                    format!("use its result, as in x = {}(...)", self.source_text(name.span));
                self.report_error(DiagnosticCode::UnknownCommand, name.span, message)
                    .set_hint(hint);
            }
            Some(routine) => self.check_arguments(routine, name, arguments),
            None if self.is_complete_program => self.report_unknown_command(name),
            None => {}
        }
    }

    fn report_unknown_command(&mut self, name: &Name) {
        self.unknown_until = self.span().end;
        let (hint, suggestion) = if self.program.find_label(&name.text).is_some() {
            (Some(format!("{0} is a label: write GOTO {0} or GOSUB {0}", name.text)), None)
        } else {
            let table = self.program.keyword_table().signatures().iter();
            let commands =
                table.filter(|item| item.form == Form::Command).map(|item| item.keyword());
            let keywords = STATEMENT_KEYWORDS.iter().copied().chain(commands);
            let with_first_words = keywords.flat_map(|keyword| [keyword, first_word(keyword)]);
            (None, suggest::find_closest(&name.text, with_first_words.chain(self.routine_names())))
        };
        let message = format!("Unknown command {}", name.text);
        let error = self.report_error(DiagnosticCode::UnknownCommand, name.span, message);
        error.hint = hint;
        error.set_suggestion(suggestion);
    }

    pub(super) fn routine_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.program.routines().iter().map(|routine| &*routine.name)
    }

    pub(super) fn check_function_call(&mut self, routine: usize, call: &Reference) {
        let (name, definition) = (&call.name, &self.program.routines()[routine]);
        match &call.arguments {
            _ if definition.kind == RoutineKind::Sub => {
                self.report_error(
                    DiagnosticCode::UnknownName,
                    name.span,
                    format!("{} is a SUB", name.text),
                )
                .set_hint("it has no value, and a variable cannot share its name");
            }
            None => {
                self.report_error(
                    DiagnosticCode::UnknownName,
                    name.span,
                    format!("{} is a FUNCTION", name.text),
                )
                .set_hint("a call needs brackets, and a variable cannot share its name");
            }
            Some(_) if name.suffix != definition.suffix => {
                let suffix = match definition.suffix {
                    Some(Type::Float) => "!",
                    Some(Type::Integer) => "%",
                    Some(Type::String) => "$",
                    None => "",
                };
                self.report_error(
                    DiagnosticCode::UnknownName,
                    name.span,
                    "Inconsistent type suffix",
                )
                .set_hint(format!("it is defined as {}{suffix}", name.text));
            }
            Some(_) if self.outline.returns_array(routine) && !self.is_assigned_to_array(call) => {
                let message = "Array function is only valid in an array assignment";
                self.report_error(DiagnosticCode::UnknownName, call.span, message)
                    .set_hint(format!("write array() = {}(...)", name.text));
            }
            Some(arguments) => self.check_arguments(routine, name, arguments),
        }
    }

    fn is_assigned_to_array(&self, call: &Reference) -> bool {
        matches!(self.outline.tree(self.statement_index), Some(Stmt::Assign { target, value })
            if target.is_whole_array() && value.span == call.span)
    }

    /// Too few `arguments` is valid: the remaining parameters are 0 or "".
    fn check_arguments(&mut self, routine: usize, name: &Name, arguments: &[Argument]) {
        if self.program.routines()[routine].machine_code().is_some()
            && let Some(surplus) = arguments.get(MAX_CSUB_ARGUMENTS)
        {
            let message = format!("a CSUB takes at most {MAX_CSUB_ARGUMENTS} arguments");
            self.report_error(DiagnosticCode::Arguments, surplus.span, message);
        }
        let Some(header) = self.outline.header(routine) else { return };
        let is_omitted = |argument: &&Argument| argument.value == ArgumentValue::Omitted;
        let parameter_count = header.parameters.len();
        if let (Some(first), Some(last)) = (arguments.get(parameter_count), arguments.last()) {
            let expected = format_count(parameter_count, "argument");
            let message =
                format!("{} takes {expected}, but is given {}", name.text, arguments.len());
            let hint = format!("it is defined at line {}", self.describe_definition_line(routine));
            self.report_error(DiagnosticCode::Arguments, first.span.to(last.span), message)
                .set_hint(hint);
        } else if let Some(empty) =
            arguments.first().filter(is_omitted).or(arguments.last().filter(is_omitted))
        {
            self.report_error(DiagnosticCode::Arguments, empty.span, "Argument list")
                .set_hint("only an argument between two others may be left empty");
        } else if let Some(array) =
            header.parameters[arguments.len()..].iter().find(|item| item.is_array)
        {
            self.report_error(DiagnosticCode::Arguments, name.span, "Expected an array")
                .set_hint(format!("nothing is passed for {}()", array.name.text));
        }
    }

    fn describe_definition_line(&self, routine: usize) -> String {
        let location = self.program.location(self.outline.body(routine).start, self.span());
        let file = location.include_name.map(|name| format!(" of {name}"));
        format!("{}{}", location.line, file.unwrap_or_default())
    }
}

pub(super) fn first_word(keyword: &str) -> &str {
    keyword.split([' ', '(']).next().unwrap_or(keyword)
}
