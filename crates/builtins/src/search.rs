//! Searching, splitting and trimming strings.

use std::cell::Cell;

use mmbasic_interp::builtin::params::{Param, StringArgument};
use mmbasic_interp::builtin::{BindResult, BoundExpr, Evaluate, output};

use super::prelude::*;

const SECTION: &str = "Strings";

/// Returns the 1-based position of `needle` in `text`, searching from position `start`, or 0.
#[inline]
pub(super) fn find_literal(
    vm: &mut Vm,
    text: &[Cell<u8>],
    needle: StringView,
    start: usize,
) -> usize {
    let rest = text.get(start - 1..).filter(|_| !needle.is_empty());
    let found = rest.and_then(|rest| mmbasic_cmm2::memory::find(rest, needle.0));
    vm.charge_work(WorkUnit::Byte, found.or(rest.map(<[_]>::len)).unwrap_or(0));
    found.map_or(0, |offset| offset + start)
}

/// Returns the 1-based position of the first match of the regular expression `pattern` in `text`,
/// searching from position `start`, or 0. Stores the length of the match in `size`.
pub(super) fn find_pattern(
    vm: &mut Vm,
    text: &[Cell<u8>],
    pattern: StringView,
    start: usize,
    size: Slot,
) -> Result<usize> {
    let rest = text.get(start - 1..).unwrap_or_default();
    // Polling can stop at the prompt, where another search may run.
    let mut matcher = std::mem::take(&mut vm.run_state().matcher);
    let found = matcher.find(&pattern.to_inline_string(), rest, |step_count| {
        vm.charge(cost::REGEX_STEP, step_count);
        Ok(vm.poll_during_builtin()?)
    });
    vm.run_state().matcher = matcher;
    let found = found?;
    // Compiling the pattern takes as long as searching this many bytes.
    const COMPILATION_STEPS: usize = 20;
    let searched_length = found.as_ref().map_or(rest.len(), |found| found.end);
    vm.charge_work(WorkUnit::Step, COMPILATION_STEPS + searched_length);
    size.set(Value::Integer(found.as_ref().map_or(0, |found| found.len() as i64)))?;
    Ok(found.map_or(0, |found| found.start + start))
}

/// Returns INSTR's `start` as a 1-based position. The firmware takes 0 as 1. One past the longest
/// string is accepted too, because a loop that resumes after each match reaches it.
#[inline]
fn check_start(start: i64) -> Result<usize> {
    Ok(if start == 256 { start } else { check_range(start, 0, 255)?.max(1) } as usize)
}

/// Returns the index of the first of `delimiters` in `text` from `start` that is outside `quotes`,
/// or the length of `text`.
fn find_field_end(text: &[u8], start: usize, delimiters: &[u8], quotes: &[u8]) -> usize {
    let mut open_quote = None;
    let is_field_end = |&byte: &u8| {
        let is_end = open_quote.is_none() && delimiters.contains(&byte);
        open_quote = match open_quote {
            None => quotes.contains(&byte).then_some(byte),
            Some(quote) => (quote != byte).then_some(quote),
        };
        is_end
    };
    text[start..].iter().position(is_field_end).map_or(text.len(), |length| start + length)
}

fn trim_start(text: StringView, characters: &[u8]) -> StringView {
    text.substring(text.bytes().take_while(|byte| characters.contains(byte)).count(), text.len())
}

fn trim_end(text: StringView, characters: &[u8]) -> StringView {
    text.substring(
        0,
        text.len() - text.bytes().rev().take_while(|byte| characters.contains(byte)).count(),
    )
}

builtins!(
    /// Returns the position of `needle$` in `text$`, counted from 1 and searching from `start`, or
    /// 0 if it is absent. Given the variable `size` (firmware 6.00), `needle$` is a regular
    /// expression, and `size` receives the length of the match.
    ///
    /// A regular expression has `.`, `^`, `$`, `|`, groups, classes in `[]`, the repetitions `*`,
    /// `+`, `?` and `{min,max}`, and the escapes `\d`, `\w`, `\s`, `\b`, their upper-case
    /// complements and `\xHH`. Anything else is a literal, and a malformed one matches nothing.
    ///
    ///     PRINT INSTR("banana", "an")     ' Prints 2
    ///     PRINT INSTR(3, "banana", "an")  ' Prints 4
    #[function("INSTR([start,] text$, needle$ [, size])")]
    #[properties(LooksUpFirstArgument, Pollable)]
    #[parameters(text: StringView, needle: StringView, size: Option<Slot>)]
    #[parameters(start: IntInRange<0, 255>, text: StringView, needle: StringView, size: Option<Slot>)]
    fn bind_instr(arguments: &mut Arguments) -> BindResult<BoundExpr> {
        let (first, span) = arguments.bind_expression()?;
        let (start, text) = match (arguments.remaining.len(), &first) {
            (1, _) | (2, BoundExpr::String(_)) => {
                (None, (StringArgument::new(first.into_string(span)), arguments.binder.call_count))
            }
            _ => {
                (Some(first.into_integer_operand(span)), arguments.bind_parameter::<StringView>()?)
            }
        };
        let (needle, size) =
            (arguments.bind_parameter::<StringView>()?, Option::<Slot>::bind(arguments)?);
        let strings = [text, needle].map(|string| arguments.finish_parameter::<StringView>(string));
        let call_site = arguments.call_site();
        Ok(output::build_call(arguments.span, move |vm| {
            let start = start.as_ref().map_or(Ok(1), |start| start.eval(vm))?;
            let (text, needle) = (strings[0].eval(vm)?, strings[1].eval(vm)?);
            let size: Option<Slot> = size.eval(vm)?;
            let (text, needle) = (text.reload(&strings[0], vm), needle.reload(&strings[1], vm));
            vm.set_call_site(call_site);
            Ok(check_start(start).and_then(|start| match size {
                None => Ok(find_literal(vm, text.0, needle, start)),
                Some(size) => find_pattern(vm, text.0, needle, start, size),
            }))
        }))
    }

    /// Returns field `number` of `text$`, counted from 1, without surrounding spaces, or "" if
    /// there are fewer. Any byte of `delimiters$`, by default a comma, ends a field, except between
    /// a matching pair of bytes from `quotes$`.
    ///
    ///     PRINT FIELD$("red, green, blue", 2)  ' Prints green
    #[function("FIELD$(text$, number [, delimiters$ [, quotes$]])")]
    fn get_field(
        vm: &mut Vm,
        text: StringView,
        number: IntInRange<1, 255>,
        delimiters: Option<InlineString>,
        quotes: Option<InlineString>,
    ) -> StringView {
        let (bytes, delimiters) = (text.to_inline_string(), delimiters.as_deref().unwrap_or(b","));
        let end = |start| {
            find_field_end(&bytes, start, delimiters, quotes.as_deref().unwrap_or_default())
        };
        let start = (1..number.0).fold(0, |start, _| (end(start) + 1).min(bytes.len()));
        let start = start + bytes[start..].iter().take_while(|&&byte| byte == b' ').count();
        let field_end = end(start);
        vm.charge_work(WorkUnit::Byte, field_end);
        trim_end(text.substring(start, field_end - start), b" ")
    }

    /// Returns `text$` without any of the bytes in `characters$`, by default spaces, at one end or
    /// both. `side` is L (left, the default), R (right) or B (both).
    #[function("TRIM$(text$ [, characters$ [, side]])")]
    #[availability(Firmware6)]
    fn trim_string(
        vm: &mut Vm,
        text: StringView,
        characters: Option<InlineString>,
        side: Option<Lazy>,
    ) -> Result<StringView> {
        vm.charge_work(WorkUnit::Byte, text.len());
        let characters = characters.as_deref().unwrap_or(b" ");
        let side = match side {
            None => Some(b'L'),
            Some(word) if matches!(&*word, "L" | "R" | "B") => word.bytes().next(),
            Some(expression) => expression.eval_string(vm)?.first().map(u8::to_ascii_uppercase),
        };
        Ok(match side {
            Some(b'L') => trim_start(text, characters),
            Some(b'R') => trim_end(text, characters),
            Some(b'B') => trim_end(trim_start(text, characters), characters),
            _ => fail!("Syntax"),
        })
    }
);
