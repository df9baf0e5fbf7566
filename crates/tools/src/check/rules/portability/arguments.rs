//! Arguments of builtins that mmbasic accepts and a board does not.

use mmbasic_builtins as builtins;
use mmbasic_interp::builtin::Builtin;
use mmbasic_syntax::Availability;
use mmbasic_syntax::ast::{
    Argument, ArgumentValue, BuiltinCall, Expr, ExprKind, Operator, Span, Type,
};
use rustc_hash::FxHashMap;

use super::Checker;
use crate::check::nodes::{Node, get_builtin_name, get_expr};
use crate::check::outline::Outline;
use crate::check::rules::builtins::find_firmware_5_limit;
use crate::check::types::get_literal_number;

/// The builtins that look a variable up without creating it, by the start of their keyword, with
/// the indexes of those arguments. The value of an assignment has index 0.
const VARIABLE_ARGUMENTS: &[(&str, &[usize])] = &[
    ("MATH AES128", &[0, 1, 2]),
    ("MATH(BASE64", &[0, 1]),
    ("MATH(CRC", &[0]),
    ("PEEK(VARADDR", &[0]),
    ("PEEK(VARHEADER", &[0]),
    ("PEEK(VAR variable", &[0]),
    ("POKE VAR variable", &[0]),
    ("BIT(variable", &[1]),
    ("BYTE(variable", &[1]),
];

/// A board rejects a comma after a full list of several arguments, except for these builtins.
const SURPLUS_COMMA_ACCEPTED: &[&str] =
    &["COPY", "LINE GRAPH", "LONGSTRING PRINT", "RENAME", "STRUCT "];
/// The builtins that reject a trailing comma after any number of arguments.
const TRAILING_COMMA_REJECTED: &str = "ARC,BIN2STR$,BLIT CLOSE,BLIT READ,BLIT WRITE,BOX,CIRCLE,CLOSE,CLS,EOF,\
    FIELD$,FORMAT$,GUI BITMAP,INSTR,LINE,LLEN,LOC,LOF,MAX,MID$,MIN,MODE,PIXEL,PLAY SOUND,PLAY TONE,\
    POLYGON,PWM,RBOX,RGB,SAVE IMAGE,SETPIN,SETTICK,SPRITE HIDE,SPRITE SHOW,SPRITE SHOW SAFE,STR$,\
    STR2BIN,TEXT,TRIANGLE";

/// The optional arguments that a board requires if a later one is given, by builtin and index.
const EMPTY_REJECTED: &[(&str, &[usize])] = &[
    ("CONTROLLER CLASSIC OPEN", &[0]),
    ("CONTROLLER MOUSE OPEN", &[0]),
    ("CONTROLLER NUNCHUK OPEN", &[0]),
    ("DIR$", &[0]),
    ("GUI CURSOR ON", &[0, 1, 2]),
    ("LOAD BMP", &[1]),
    ("LOAD GIF", &[0, 1]),
    ("LOAD JPG", &[1]),
    ("MATH(CRC8)", &[5]),
    ("MATH(CRC12)", &[5]),
    ("MATH(CRC16)", &[5]),
    ("MATH(CRC32)", &[5]),
    ("MODE", &[2]),
    ("PLAY TONE", &[2]),
    ("PLAY VOLUME", &[0]),
    ("PULSIN", &[2]),
    ("STR$", &[1, 2]),
    ("SYNC", &[0]),
];

/// The characters that the firmware replaces in an error message, as `printf` does `%d`.
const FORMAT_CHARACTERS: &[u8] = b"$%&@|~";

/// The statement index and span of the first reference to each name, in source order.
pub struct FirstUses<'a>(FxHashMap<&'a str, (usize, Span)>);

impl<'a> FirstUses<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        let mut first_uses = FxHashMap::default();
        for index in outline.statements() {
            for node in outline.nodes(index) {
                if let Node::Reference(reference, _) = node {
                    first_uses.entry(&*reference.name.text).or_insert((index, reference.span));
                }
            }
        }
        FirstUses(first_uses)
    }
}

fn get_string(argument: &Argument) -> Option<&[u8]> {
    match &get_expr(argument)?.kind {
        ExprKind::String(text) => Some(text),
        _ => None,
    }
}

/// Whether the regular expression `pattern` contains `{n}`.
fn has_exact_repeat_count(pattern: &[u8]) -> bool {
    pattern.split(|&byte| byte == b'{').skip(1).any(|rest| {
        let digit_count = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        digit_count > 0 && rest.get(digit_count) == Some(&b'}')
    })
}

fn has_rejected_comma(builtin: &Builtin, arguments: &[Argument]) -> bool {
    let [_, .., Argument { value: ArgumentValue::Omitted, .. }] = arguments else { return false };
    let (name, max_count) = (builtin.name(), *builtin.argument_counts().end());
    let is_surplus = max_count > 1
        && arguments.len() > max_count
        && !SURPLUS_COMMA_ACCEPTED.iter().any(|start| name.starts_with(start));
    is_surplus || TRAILING_COMMA_REJECTED.split(',').any(|rejected| rejected == name)
}

/// Returns the index of an empty argument of the builtin `name` that a board rejects.
fn find_rejected_empty(name: &str, arguments: &[Argument]) -> Option<usize> {
    let (_, indexes) = EMPTY_REJECTED.iter().find(|(listed, _)| *listed == name)?;
    let is_empty = |argument: &Argument| argument.value == ArgumentValue::Omitted;
    let last = arguments.iter().rposition(|argument| !is_empty(argument))?;
    indexes.iter().copied().find(|&index| index < last && is_empty(&arguments[index]))
}

/// Returns the span of a string literal in the concatenation `message` that has a format character.
fn find_garbled_literal(message: &Expr) -> Option<Span> {
    match &message.kind {
        ExprKind::String(text) => {
            text.iter().any(|byte| FORMAT_CHARACTERS.contains(byte)).then_some(message.span)
        }
        ExprKind::Binary(Operator::Add, left, right) => {
            find_garbled_literal(left).or_else(|| find_garbled_literal(right))
        }
        _ => None,
    }
}

impl Checker<'_> {
    pub(super) fn check_builtin_arguments(
        &mut self,
        call: &BuiltinCall,
        span: Span,
        first_uses: &FirstUses,
    ) {
        let (builtin, arguments) = (builtins::get(call.id), &call.arguments[..]);
        let (name, syntax) = (get_builtin_name(call.id), builtin.signature.syntax[0]);
        let variables = VARIABLE_ARGUMENTS.iter().filter(|(start, _)| syntax.starts_with(start));
        for argument in
            variables.flat_map(|(_, indexes)| *indexes).filter_map(|&index| arguments.get(index))
        {
            self.check_variable_argument(name, argument, first_uses);
        }
        if has_rejected_comma(builtin, arguments) {
            self.report_not_on_cmm2(
                span,
                format!("A CMM2 rejects a comma after the last argument of {name}"),
                "remove the comma",
            );
        }
        // The forms of firmware 7 take empty arguments, and have their own warning.
        if let Some(index) = find_rejected_empty(name, arguments)
            && find_firmware_5_limit(name).is_none_or(|count| arguments.len() <= count)
        {
            let message = format!("A CMM2 rejects an empty argument {} in {name}", index + 1);
            self.report_not_on_cmm2(
                span,
                message,
                &format!("give it a value: the form is `{syntax}`"),
            );
        }
        let get_number = |argument: &Argument| get_expr(argument).and_then(get_literal_number);
        let are_all_beyond = |sign: f64| {
            let is_beyond = |argument| {
                get_number(argument).is_some_and(|number| sign * number > f32::MAX.into())
            };
            !arguments.is_empty() && arguments.iter().all(is_beyond)
        };
        let (span, message, hint) = match (name, arguments) {
            ("SETTICK" | "SETTICK FAST", [_]) | ("SETTICK PAUSE" | "SETTICK RESUME", []) => (
                span,
                "A CMM2 needs a handler after SETTICK",
                "write 0 for none, as in SETTICK 0, 0",
            ),
            ("PLAY SOUND", [_, side, wave, ..])
                if let Some(letter) =
                    [side, wave].into_iter().find(|letter| letter.text.len() > 1) =>
            {
                (
                    letter.span,
                    "A CMM2 takes only a bare letter here",
                    "write the letter without quotes",
                )
            }
            ("ERROR", [message])
                if let Some(literal) = get_expr(message).and_then(find_garbled_literal) =>
            {
                (
                    literal,
                    "A CMM2 garbles $, %, &, @, | and ~ in an error message",
                    "leave them out",
                )
            }
            ("MIN", _) if are_all_beyond(1.0) => {
                (span, "On a CMM2 MIN returns at most 3.4e38", "compare with IF")
            }
            ("MAX", _) if are_all_beyond(-1.0) => {
                (span, "On a CMM2 MAX returns at least -3.4e38", "compare with IF")
            }
            ("SEEK", [_, position]) if get_number(position) == Some(0.0) => {
                (position.span, "Firmware 6.00 rejects position 0", "the first byte is 1")
            }
            ("INSTR", [start, _, _, ..]) if get_number(start) == Some(256.0) => {
                (start.span, "A CMM2 rejects position 256", "no string is that long")
            }
            ("INSTR" | "LINSTR", [.., _, pattern, size])
                if get_string(pattern).is_some_and(has_exact_repeat_count)
                    && get_expr(size).is_some_and(|size| {
                        matches!(self.types().infer_type(size), Some(Type::Float | Type::Integer))
                    }) =>
            {
                (pattern.span, "On a CMM2 `{n}` matches n or more times", "write `{n,n}`")
            }
            ("LONGSTRING TRIM", [_, count]) if get_number(count) == Some(0.0) => {
                (count.span, "A CMM2 rejects a count of 0", "remove the statement")
            }
            ("ARC", [_, _, _, _, from, to, ..]) => return self.check_arc_angles(from, to),
            _ if name.starts_with("TURTLE ")
                && builtin.signature.availability == Availability::Firmware5 =>
            {
                return self.check_turtle_spelling(arguments, span);
            }
            ("JSON$", [_, path]) if get_string(path).is_some_and(|text| text.ends_with(b"]")) => (
                path.span,
                "On a CMM2 a path that ends in a subscript finds nothing",
                "end the path with a key",
            ),
            (
                "MATH M_MULT" | "MATH M_INVERSE" | "MATH V_MULT" | "MATH INTERPOLATE",
                [inputs @ .., result],
            ) if inputs.iter().any(|input| input.text == result.text) => {
                (result.span, "A CMM2 rejects a result that is also an input", "use another array")
            }
            _ => return,
        };
        self.report_not_on_cmm2(span, message, hint);
    }

    fn check_variable_argument(
        &mut self,
        builtin_name: &str,
        argument: &Argument,
        first_uses: &FirstUses,
    ) {
        let Some(value) = get_expr(argument) else { return };
        let hint = match &value.kind {
            ExprKind::Reference(reference)
                if reference.arguments.is_none()
                    || self.program.find_routine(&reference.name.text).is_none() =>
            {
                let name = &*reference.name.text;
                let is_first_use =
                    first_uses.0.get(name) == Some(&(self.statement_index, reference.span));
                // Under OPTION EXPLICIT an undeclared name is an error here too.
                let is_created_here = self.is_complete_program
                    && self.declarations.option_explicit_index.is_none()
                    && !self.declarations.may_exist(self.owner(), name);
                if !(is_first_use && is_created_here) {
                    return;
                }
                "declare it first with DIM"
            }
            _ => "assign the value to a variable first",
        };
        let message = format!("On a CMM2 {builtin_name} needs an existing variable here");
        self.report_not_on_cmm2(argument.span, message, hint);
    }
}
