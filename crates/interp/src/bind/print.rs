//! PRINT, to the console or to a file.

use mmbasic_syntax::ast::{Expr, PrintItem, Span};

use super::{Binder, HandlerResult};
use crate::cost;
use crate::error::Eval;
use crate::nodes::{BoundExpr, DirectOrBoxed, Evaluate, Node, Str, StrOperand};
use crate::profile::CostKey;
use crate::value::{Value, format};
use crate::vm::{Vm, outlined_handler};

/// An operand of PRINT, specialised by type.
enum BoundPrintItem {
    Integer(DirectOrBoxed<i64>),
    Float(DirectOrBoxed<f64>),
    String(StrOperand),
    Dynamic(Node<Value>),
}

impl BoundPrintItem {
    fn new(value: BoundExpr, span: Span) -> Self {
        match value {
            BoundExpr::Float(x) => Self::Float(x.into_direct_or_boxed()),
            BoundExpr::String(text) => Self::String(text.build()),
            n if n.is_integer() => Self::Integer(n.into_integer_operand(span)),
            other => Self::Dynamic(other.into_value()),
        }
    }

    fn append_to(&self, text: &mut Vec<u8>, vm: &mut Vm) -> Eval<()> {
        let value = match self {
            Self::Integer(n) => Value::Integer(n.eval(vm)?),
            Self::Float(x) => Value::Float(x.eval(vm)?),
            Self::String(view) => Value::String(view.eval(vm)?),
            Self::Dynamic(value) => value.eval(vm)?,
        };
        match value {
            Value::String(view) => text.extend(view.bytes()),
            Value::Integer(n) => {
                text.extend((n >= 0).then_some(b' '));
                format::write_integer(text, n);
            }
            Value::Float(x) => {
                text.extend((x >= 0.0 || x.is_nan()).then_some(b' '));
                format::write_float(text, x);
            }
        }
        Ok(())
    }
}

impl Binder<'_> {
    pub(super) fn bind_print(&mut self, file: Option<&Expr>, items: &[PrintItem]) -> HandlerResult {
        let (span, file) = (self.source().span, file.map(|file| self.bind_integer(file)));
        let constant_item =
            |bytes: &[u8]| BoundPrintItem::String(Str::from_bytes(bytes, span).build());
        let mut values = Vec::new();
        let mut base_cost = cost::COMMAND;
        for item in items {
            match item {
                PrintItem::Value(expr) => {
                    let value = self.bind_expression(expr);
                    base_cost += cost::ARGUMENT + super::costs::estimate_formatting(&value);
                    values.push(BoundPrintItem::new(value, span));
                }
                PrintItem::Comma => values.push(constant_item(b"\t")),
                PrintItem::Semicolon => {}
            }
        }
        if !matches!(items.last(), Some(PrintItem::Comma | PrintItem::Semicolon)) {
            values.push(constant_item(b"\r\n"));
        }
        self.charge_keyword("PRINT", base_cost);
        self.charge_rate(
            CostKey::Keyword("PRINT"),
            cost::PRINT_ITEM,
            values.len(),
            Span::default(),
        );
        Ok(outlined_handler(move |vm, current| {
            let file = file.as_ref().map_or(Ok(0), |file| file.eval(vm))?;
            let (mut text, mut byte_count) = (std::mem::take(&mut vm.console.scratch), 0);
            // Write each item before evaluating the next, which may itself print or call TAB.
            for value in &values {
                text.clear();
                value.append_to(&mut text, vm)?;
                byte_count += text.len();
                let result = vm.write(file, &text);
                vm.raise_if_error(result, span)?;
            }
            vm.console.scratch = text;
            if file == 0 {
                vm.machine.video.end_print();
                vm.charge_keyword(current, "PRINT", cost::PRINTED_BYTE, byte_count);
            } else {
                vm.charge_keyword(current, "PRINT", cost::CARD_BYTE, byte_count);
            }
            Ok(current.next())
        }))
    }
}
