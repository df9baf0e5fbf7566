//! Drawing commands that only some firmware versions accept.

use mmbasic_syntax::ast::{Argument, Span};
use mmbasic_syntax::{Availability, Token, tokens_in};

use super::Checker;
use crate::check::nodes::get_expr;
use crate::check::types::get_literal_number;

/// The sub-keywords that both the older turtle and that of 6.00 have.
const COMMON_TURTLE_KEYWORDS: &str = "BACKWARD,BEGIN FILL,DOT,END FILL,FILL COLOUR,FORWARD,HEADING,\
    MOVE,PEN COLOUR,PEN DOWN,PEN UP,RESET,TURN LEFT,TURN RIGHT";
/// The sub-keywords that 6.00 removed.
const OLDER_TURTLE_KEYWORDS: &str = "DRAW CIRCLE,DRAW LINE,DRAW PIXEL,DRAW TURTLE,FILL PIXEL";

impl Checker<'_> {
    pub(super) fn check_arc_angles(&mut self, from: &Argument, to: &Argument) {
        let get_degrees = |angle| Some(get_literal_number(get_expr(angle)?)? as i64);
        if let (Some(start), Some(end)) = (get_degrees(from), get_degrees(to))
            && start != end
            && start.rem_euclid(360) == end.rem_euclid(360)
        {
            let message = "Firmware 6.00 rejects an ARC of a full turn";
            self.report_not_on_cmm2(from.span.to(to.span), message, "draw two halves");
        }
    }

    /// Checks the TURTLE statement at `span`, whose builtin firmware 5.07 has under some spelling.
    pub(super) fn check_turtle_spelling(&mut self, arguments: &[Argument], span: Span) {
        let keyword_end = arguments.first().map_or(span.end, |first| first.span.start);
        let line = self.program.line_text(self.statement_index);
        let tokens: Vec<Token> = tokens_in(line, Span { end: keyword_end, ..span }).collect();
        let [first, words @ ..] = &tokens[..] else { return };
        let span = first.span.to(words.last().unwrap_or(first).span);
        let keyword = words.iter().map(Token::name).collect::<Vec<_>>().join(" ");
        let is_listed = |list: &str| list.split(',').any(|listed| listed == keyword);
        if is_listed(OLDER_TURTLE_KEYWORDS) {
            let message = format!("Firmware 6.00 has no TURTLE {keyword}");
            self.report_not_on_cmm2(span, message, "only earlier firmware has it");
        } else if !is_listed(COMMON_TURTLE_KEYWORDS) {
            self.check_availability(Availability::Firmware6, span, &format!("TURTLE {keyword}"));
        } else if keyword.starts_with("TURN") && arguments.is_empty() {
            let description = format!("TURTLE {keyword} without an angle");
            self.check_availability(Availability::Firmware6, span, &description);
        }
    }
}
