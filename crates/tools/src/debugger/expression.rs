//! Expressions that the user types, and whether evaluating one can change the program's state.

use mmbasic_interp::StoppedProgram;
use mmbasic_interp::debug::{Evaluation, Slot, Value, Variable};
use mmbasic_syntax::Program;
use mmbasic_syntax::ast::{BuiltinCall, Expr, ExprKind, Reference};
use mmbasic_syntax::visit::{Access, Visitor, walk_reference};

/// The manual sections whose functions only read. The engine restores the generator of RND.
const READ_ONLY_SECTIONS: [&str; 12] = [
    "Numbers",
    "Strings",
    "Bits and bytes",
    "Time",
    "Memory",
    "Structures",
    "System information",
    "Colours",
    "The screen",
    "Drawing",
    "3D drawing",
    "BLIT and sprites",
];
/// The prefixes of the names of other functions that only read.
const READ_ONLY_PREFIXES: [&str; 9] =
    ["MM.", "CHOICE", "CWD$", "LLEN", "LGET", "LINSTR", "LCOMPARE", "CLASSIC", "NUNCHUK"];

#[derive(Clone)]
pub(super) struct Expression {
    pub text: String,
    pub expr: Expr,
    /// The name of the first function in it that may change the program's state.
    side_effect: Option<String>,
}

struct SideEffectFinder<'a> {
    program: &'a Program,
    name: Option<String>,
}

impl Visitor<'_> for SideEffectFinder<'_> {
    fn visit_reference(&mut self, reference: &Reference, _: Access) {
        if reference.arguments.is_some()
            && self.program.find_routine(&reference.name.text).is_some()
        {
            self.name.get_or_insert_with(|| reference.name.text.to_string());
        }
        walk_reference(self, reference);
    }

    fn visit_builtin(&mut self, call: &BuiltinCall) {
        let builtin = mmbasic_builtins::table().get(call.id);
        let name = builtin.name();
        if !READ_ONLY_SECTIONS.contains(&builtin.section)
            && !READ_ONLY_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        {
            self.name.get_or_insert(name);
        }
        call.arguments.iter().for_each(|argument| self.visit_argument(argument));
    }
}

impl Expression {
    pub fn parse(program: &Program, text: &str) -> Result<Self, String> {
        if text.len() > mmbasic_syntax::MAX_LINE_BYTES {
            return Err(format!("the expression is over {} bytes", mmbasic_syntax::MAX_LINE_BYTES));
        }
        let expr = program.parse_expression(text.as_bytes()).map_err(|error| error.message)?;
        if let Some(error) = expr.find_error() {
            return Err(error.message.clone());
        }
        let mut finder = SideEffectFinder { program, name: None };
        finder.visit_expr(&expr);
        Ok(Self { text: text.into(), side_effect: finder.name, expr })
    }

    /// As `parse`, but refuses an expression that may change the program's state.
    pub fn parse_read_only(program: &Program, text: &str) -> Result<Self, String> {
        let expression = Self::parse(program, text)?;
        match &expression.side_effect {
            Some(name) => Err(format!("{name} can change the program's state: PRINT it instead")),
            None => Ok(expression),
        }
    }

    pub fn has_side_effect(&self) -> bool {
        self.side_effect.is_some()
    }

    /// Evaluates it in the call `frame_index`. A lone name needs neither its suffix nor brackets.
    pub fn evaluate(
        &self,
        program: &mut StoppedProgram,
        frame_index: usize,
    ) -> Result<Evaluation, String> {
        program.evaluate(frame_index, &self.expr).or_else(|error| {
            let ExprKind::Reference(Reference { name, arguments: None, .. }) = &self.expr.kind
            else {
                return Err(error.message().into());
            };
            let mut variables =
                program.collect_locals(frame_index).into_iter().chain(program.collect_globals());
            let named = variables.find(|named| named.name == name.text).ok_or(error.message())?;
            Ok(Evaluation::Variable { variable: named.variable, is_constant: named.is_constant })
        })
    }

    /// Evaluates it to a number or a string, and not to storage.
    pub fn evaluate_scalar(
        &self,
        program: &mut StoppedProgram,
        frame_index: usize,
    ) -> Result<Evaluation, String> {
        match self.evaluate(program, frame_index)? {
            Evaluation::Variable { variable, .. } => variable
                .to_scalar()
                .and_then(Slot::get)
                .map(from_value)
                .map_err(|e| e.message().into()),
            scalar => Ok(scalar),
        }
    }
}

pub(super) fn from_value(value: Value) -> Evaluation {
    match value {
        Value::Float(number) => Evaluation::Float(number),
        Value::Integer(number) => Evaluation::Integer(number),
        Value::String(text) => Evaluation::String(text.bytes().collect()),
    }
}

/// Stores `value` in `variable`, with the conversions of an assignment, and returns the variable.
pub(super) fn assign(
    program: &mut StoppedProgram,
    frame_index: usize,
    variable: &Expression,
    value: &Expression,
) -> Result<Evaluation, String> {
    let destination = variable.evaluate(program, frame_index)?;
    let slot = match destination {
        Evaluation::Variable { is_constant: true, .. } => Err("Cannot change a constant"),
        Evaluation::Variable { variable: Variable::Scalar(slot), .. } => Ok(slot),
        _ => Err("only a number or a string in a variable can be set"),
    }?;
    match (value.evaluate_scalar(program, frame_index)?, slot) {
        (Evaluation::String(text), Slot::String(slot)) => slot.set_bytes(&text).map_err(Into::into),
        (Evaluation::Float(number), _) => slot.set(Value::Float(number)),
        (Evaluation::Integer(number), _) => slot.set(Value::Integer(number)),
        _ => return Err("Expected a number".into()),
    }
    .map_err(|error| error.message().to_owned())?;
    Ok(destination)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_section_and_prefix_has_a_function() {
        let builtins = mmbasic_builtins::table().builtins();
        for section in READ_ONLY_SECTIONS {
            assert!(builtins.iter().any(|builtin| builtin.section == section), "{section}");
        }
        for prefix in READ_ONLY_PREFIXES {
            assert!(builtins.iter().any(|builtin| builtin.name().starts_with(prefix)), "{prefix}");
        }
    }

    #[test]
    fn functions_that_consume_input_or_run_code_are_refused() {
        let program = Program::empty(mmbasic_builtins::keyword_table());
        for text in ["INKEY$", "1 + KEYDOWN(1)", "LEN(INPUT$(1, 1))", "a(EVAL(s$))", "DIR$()"] {
            assert!(Expression::parse(&program, text).unwrap().has_side_effect(), "{text}");
        }
        for text in ["TIMER", "MID$(s$, 2) + STR$(RND)", "SPRITE(X, 1)", "MM.INFO(FONTWIDTH)"] {
            assert!(Expression::parse_read_only(&program, text).is_ok(), "{text}");
        }
    }
}
