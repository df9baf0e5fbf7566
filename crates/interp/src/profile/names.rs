//! The display names of the operations in a profile.

use mmbasic_syntax::BuiltinId;
use mmbasic_syntax::ast::{Operator, Prefix};

use super::OperationKind;
use crate::profile::CostKey;

/// The keys that have a row even when their count is zero, so that reports can be compared.
pub(super) const OVERHEAD_KEYS: [CostKey; 6] = [
    CostKey::Statement,
    CostKey::Variable,
    CostKey::Literal,
    CostKey::Subscript,
    CostKey::Call,
    CostKey::SkippedText,
];

pub(super) fn describe_operation(
    key: CostKey,
    get_builtin_name: &dyn Fn(BuiltinId) -> String,
) -> (OperationKind, String) {
    let overhead = |name: &str| (OperationKind::Overhead, name.to_owned());
    match key {
        CostKey::Builtin(id) => (OperationKind::Builtin, get_builtin_name(id)),
        CostKey::Keyword(keyword) => (OperationKind::Builtin, keyword.to_owned()),
        CostKey::Csub(name) => (OperationKind::Csub, format!("CSUB {name}")),
        CostKey::Operator(operator) => {
            (OperationKind::Operator, describe_binary_operator(operator).to_owned())
        }
        CostKey::Prefix(operator) => {
            (OperationKind::Operator, describe_prefix_operator(operator).to_owned())
        }
        CostKey::Statement => overhead("statements"),
        CostKey::Variable => overhead("variables"),
        CostKey::Literal => overhead("literals"),
        CostKey::Subscript => overhead("subscripts"),
        CostKey::Call => overhead("routine calls"),
        CostKey::SkippedText => overhead("skipped text"),
    }
}

fn describe_binary_operator(operator: Operator) -> &'static str {
    match operator {
        Operator::Power => "^",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::IntegerDivide => "\\",
        Operator::Mod => "MOD",
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::ShiftLeft => "<<",
        Operator::ShiftRight => ">>",
        Operator::ShiftRightSigned => ">>>",
        Operator::Less => "<",
        Operator::Greater => ">",
        Operator::LessOrEqual => "<=",
        Operator::GreaterOrEqual => ">=",
        Operator::NotEqual => "<>",
        Operator::Equal => "=",
        Operator::And => "AND",
        Operator::Or => "OR",
        Operator::Xor => "XOR",
    }
}

fn describe_prefix_operator(operator: Prefix) -> &'static str {
    match operator {
        Prefix::Minus => "unary -",
        Prefix::Plus => "unary +",
        Prefix::Not => "NOT",
        Prefix::Inv => "INV",
    }
}
