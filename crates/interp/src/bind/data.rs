//! READ and RESTORE. A DATA item is untyped text, interpreted by the type of the READ target.

use std::cell::Cell;

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::ast::{Argument, ArgumentValue, Expr, ExprKind, Name, Reference, Span, Target};

use super::jump::{find_label, find_line_number};
use super::{Binder, Context, HandlerResult, action};
use crate::cost;
use crate::error::Eval;
use crate::nodes::Evaluate;
use crate::profile::CostKey;
use crate::value::{Buffer, Value, apply_binary_operator, apply_prefix_operator};
use crate::variables::{Slot, Variable};
use crate::vm::{DataCursor, StatementAddress, StatementHandler, Vm, get_data_items};

/// Returns the value of `item` if it has only numeric literals and operators. Nearly all items do,
/// and this avoids binding them.
fn evaluate_constant(item: &ExprKind) -> Option<Value> {
    match item {
        ExprKind::Integer(n) => Some(Value::Integer(*n)),
        ExprKind::Float(x) => Some(Value::Float(*x)),
        ExprKind::Prefix(operator, operand) => {
            apply_prefix_operator(*operator, evaluate_constant(&operand.kind)?).ok()
        }
        ExprKind::Binary(operator, left, right) => apply_binary_operator(
            *operator,
            evaluate_constant(&left.kind)?,
            evaluate_constant(&right.kind)?,
            &Buffer::new(),
        )
        .ok(),
        _ => None,
    }
}

fn read_datum(vm: &mut Vm, slot: Slot, context: &Context, span: Span) -> Eval<()> {
    let (stmt, index) = vm.read_data_item(context.current, span)?;
    let statement = vm.program.data.statement();
    let result = match get_data_items(&stmt) {
        Ok(items) => store_datum(vm, slot, &items[index], context),
        Err(error) => Err(vm.raise_spanned(error)),
    };
    result.inspect_err(|_| vm.set_error_address(StatementAddress::main(statement)))
}

fn store_datum(vm: &mut Vm, slot: Slot, item: &Argument, context: &Context) -> Eval<()> {
    let literal = match &item.value {
        ArgumentValue::Expr(Expr { kind, .. }) => Some(kind),
        _ => None,
    };
    let result = match slot {
        // Whatever follows the closing quote is ignored.
        Slot::String(slot) if let [b'"', quoted @ ..] = &*item.text => {
            let text = quoted.split(|&byte| byte == b'"').next().unwrap_or_default();
            vm.program.options.unescape(text).and_then(|text| Ok(slot.set_bytes(&text)?))
        }
        Slot::String(slot) => slot.set_bytes(&item.text).map_err(BasicError::from),
        _ if let Some(value) = literal.and_then(evaluate_constant) => slot.set(value),
        _ => slot.set(context.create_binder(vm).bind_argument(item).into_value().eval(vm)?),
    };
    result.map_err(|error| vm.raise(error, item.span))
}

fn restore_to_statement(vm: &mut Vm, statement: Result<usize, BasicError>, span: Span) -> Eval<()> {
    let statement = statement.map_err(|error| vm.raise(error, span))?;
    vm.program.data = DataCursor::starting_at(statement);
    Ok(())
}

/// Moves the DATA cursor to `value`, which is a case-insensitive label or a line number.
fn restore_to_value(vm: &mut Vm, value: Value, span: Span) -> Eval<()> {
    let statement = match value {
        Value::String(name) => {
            find_label(vm, &name.to_inline_string().to_string().to_ascii_uppercase())
        }
        number => number.to_integer().and_then(|number| find_line_number(vm, number)),
    };
    restore_to_statement(vm, statement, span)
}

impl Binder<'_> {
    pub(super) fn bind_read(&mut self, targets: &[Reference]) -> HandlerResult {
        self.charge_keyword("READ", cost::COMMAND);
        self.charge_rate(
            CostKey::Keyword("READ"),
            cost::DATA_TARGET,
            targets.len(),
            Span::default(),
        );
        let (context, span) =
            (Context { literals: None, ..self.context.clone() }, self.source().span);
        let targets: Box<[_]> =
            targets.iter().map(|target| self.bind_variable(target, true)).collect();
        let slot_buffer = Cell::new(Vec::new());
        Ok(action(move |vm: &mut Vm| {
            // Evaluate the addresses of all targets before storing to any of them.
            let mut slots = slot_buffer.take();
            slots.clear();
            for target in &targets {
                match target.eval(vm)? {
                    Variable::Scalar(slot) if !matches!(slot, Slot::Structure(..)) => {
                        slots.push(slot)
                    }
                    aggregate => vm.program.structures.collect_slots(aggregate, &mut slots),
                }
            }
            vm.charge_data_split(context.current);
            vm.charge_keyword(context.current, "READ", cost::DATA_ITEM, slots.len());
            let result = slots.iter().try_for_each(|&slot| read_datum(vm, slot, &context, span));
            slot_buffer.set(slots);
            result
        }))
    }

    pub(super) fn bind_restore(&mut self, target: Option<&Target>) -> HandlerResult {
        self.charge_keyword("RESTORE", cost::JUMP);
        Ok(match target {
            None => action(|vm: &mut Vm| restore_to_statement(vm, Ok(0), Span::default())),
            Some(Target::Computed(expr)) => {
                self.charge_rate(
                    CostKey::Keyword("RESTORE"),
                    cost::COMPUTED_RESTORE,
                    1,
                    Span::default(),
                );
                let (value, span) = (self.bind_expression(expr).into_value(), expr.span);
                action(move |vm: &mut Vm| {
                    value.eval(vm).and_then(|value| restore_to_value(vm, value, span))
                })
            }
            Some(Target::Label(name)) => self.bind_restore_by_name(name.clone()),
        })
    }

    /// Binds `RESTORE name`. If a variable `name` exists when the statement runs, it takes
    /// precedence over the label.
    fn bind_restore_by_name(&mut self, name: Name) -> Box<dyn StatementHandler> {
        let span = name.span;
        let reference = Reference { name, arguments: None, member: None, span };
        let (context, value) = (
            self.context.clone(),
            self.bind_counted(|binder| binder.bind_reference(&reference).into_value()).0,
        );
        action(move |vm: &mut Vm| {
            let name = &reference.name.text;
            if context.scope.get(name).is_some() || vm.program.globals.get(name).is_some() {
                vm.charge_keyword(context.current, "RESTORE", cost::COMPUTED_RESTORE, 1);
                value.eval(vm).and_then(|value| restore_to_value(vm, value, span))
            } else {
                restore_to_statement(vm, find_label(vm, name), span)
            }
        })
    }
}
