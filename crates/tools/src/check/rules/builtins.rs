//! Calls to builtins: unknown sub-keywords, argument counts and firmware availability.

use mmbasic_builtins as builtins;
use mmbasic_interp::builtin::Builtin;
use mmbasic_syntax::ast::{ArgumentValue, BuiltinCall, Reference, Span, SyntaxError};
use mmbasic_syntax::{Availability, TokenKind, tokens_in};

use super::Checker;
use crate::check::diagnostic::DiagnosticCode;
use crate::check::nodes::{Place, get_builtin_name};
use crate::check::suggest;
use crate::text::format_count;

/// The fallback entries, which match any unknown sub-keyword and raise these errors.
const CATCH_ALLS: [(&str, &str); 2] =
    [("OPTION", "Unrecognised option"), ("MM.INFO", "Unknown MM.INFO key")];

/// The builtins that firmware 7.00 gives more arguments, each with its earlier maximum count.
const EXTENDED_IN_FIRMWARE_7: [(&str, usize); 3] =
    [("LOAD BMP", 3), ("LOAD JPG", 3), ("LOAD PNG", 4)];

/// Returns the earlier maximum argument count of the builtin `name`, if firmware 7.00 raised it.
pub(super) fn find_firmware_5_limit(name: &str) -> Option<usize> {
    EXTENDED_IN_FIRMWARE_7.iter().find(|(keyword, _)| *keyword == name).map(|(_, count)| *count)
}

fn format_syntax_hint(builtin: &Builtin) -> String {
    format!("the form is `{}`", builtin.signature.syntax.join("` or `"))
}

impl Checker<'_> {
    pub(super) fn check_builtin_call(&mut self, call: &BuiltinCall, span: Span) {
        let builtin = builtins::get(call.id);
        let name = get_builtin_name(call.id);
        if let Some((_, message)) = CATCH_ALLS.iter().find(|(keyword, _)| *keyword == name) {
            let words = tokens_in(self.program.line_text(self.statement_index), span);
            let key = words.skip(1).find(|token| token.kind != TokenKind::Open);
            let span = key.map_or(span, |key| span.to(key.span));
            let suggestion = self.suggest_sub_keyword(span);
            self.report_error(DiagnosticCode::Syntax, span, *message).set_suggestion(suggestion);
            return;
        }
        self.check_availability(builtin.signature.availability, span, name);
        let (bound, ignored) = builtin.split_arguments(&call.arguments);
        let given_count = bound.len();
        // Portable programs write `MM.INFO(DEVICE X)` on purpose, for other versions of MMBasic.
        if let Some(last) = ignored.last()
            && !builtin.signature.keywords().any(|keyword| keyword.starts_with("MM.INFO("))
        {
            let first = ignored.iter().find(|argument| argument.value != ArgumentValue::Omitted);
            let noun = if ignored.len() == 1 { "this argument" } else { "these arguments" };
            let span = first.unwrap_or(last).span.to(last.span);
            self.report_warning(
                DiagnosticCode::IgnoredText,
                span,
                format!("{name} ignores {noun}"),
            )
            .set_hint(format_syntax_hint(builtin));
        }
        if let Some(count) = find_firmware_5_limit(name)
            && given_count > count
        {
            let description = format!("{name} with more than {count} arguments");
            self.check_availability(Availability::Firmware7, span, &description);
        }
        let expected = match builtin.argument_counts().into_inner() {
            (minimum, maximum) if (minimum..=maximum).contains(&given_count) => return,
            (minimum, maximum) if minimum == maximum => format_count(maximum, "argument"),
            (minimum, _) if given_count < minimum => {
                format!("at least {}", format_count(minimum, "argument"))
            }
            (_, maximum) => format!("at most {}", format_count(maximum, "argument")),
        };
        self.report_error(
            DiagnosticCode::Arguments,
            span,
            format!("{name} takes {expected}, but is given {given_count}"),
        )
        .set_hint(format_syntax_hint(builtin));
    }

    pub(super) fn check_unparsed_argument(&mut self, place: Place, error: &SyntaxError) {
        if builtins::get(place.id).reads_source_text(place.position) != Some(true) {
            self.report_syntax_error(error);
        }
    }

    /// Whether an argument that looks like a variable may be a word such as `RED`, or a handler.
    pub(super) fn is_bare_word(&self, place: Place, reference: &Reference) -> bool {
        reference.arguments.as_ref().is_none_or(Vec::is_empty)
            && builtins::get(place.id).accepts_keyword(place.position, &reference.name.text)
    }

    /// Returns the closest keyword if `span` covers a builtin's keyword and an unknown sub-keyword.
    pub(super) fn suggest_sub_keyword(&self, span: Span) -> Option<String> {
        let tokens: Vec<_> =
            tokens_in(self.program.line_text(self.statement_index), span).take(4).collect();
        let (first, separator, second) = match &tokens[..] {
            [first, second] => (first, ' ', second),
            [first, open, second] if open.kind == TokenKind::Open => (first, '(', second),
            _ => return None,
        };
        let prefix = format!("{}{separator}", first.name());
        let keywords = builtins::all().iter().flat_map(|builtin| builtin.signature.keywords());
        let sub_keywords =
            keywords.filter_map(|keyword| keyword.strip_prefix(&prefix)?.split(' ').next());
        suggest::find_closest(&second.name(), sub_keywords)
            .map(|word| format!("{prefix}{word}{}", if separator == '(' { ")" } else { "" }))
    }
}
