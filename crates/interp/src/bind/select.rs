//! SELECT CASE. It is bound together with all its CASE statements, so that constant items can be
//! dispatched through a jump table.

use std::range::RangeInclusive;

use mmbasic_cmm2::BasicError;
use mmbasic_syntax::Kind;
use mmbasic_syntax::ast::{CaseItem, Expr, Operator, Span, Stmt};

use super::{Binder, HandlerResult};
use crate::cost;
use crate::error::{Eval, SpannedError};
use crate::nodes::{
    BoundExpr, DirectOrBoxed, Evaluate, Node, Str, with_direct_or_boxed, with_operand,
};
use crate::profile::BranchCounter;
use crate::value::rounding::to_index;
use crate::value::{Buffer, Relation, Value, apply_binary_operator, expected_number};
use crate::vm::{StatementRef, Vm, inline_handler, outlined_handler};

/// The maximum number of constant items for which a linear search is preferred. The processor
/// predicts the branches of a search, but stalls on the load from a jump table.
const MAX_LINEAR_ITEMS: usize = 8;
/// The maximum number of entries in a jump table.
const MAX_JUMP_TABLE_LENGTH: i64 = 1024;

enum CaseTest {
    /// An inclusive range of integer constants.
    IntegerRange(i64, i64),
    /// A string literal.
    StringLiteral(Box<[u8]>),
    Equal(Node<Value>),
    Range(Node<Value>, Node<Value>),
    /// The operations to apply to the selector, in order.
    Is(Box<[(Operator, Node<Value>, Buffer)]>),
    /// CASE ELSE, or END SELECT.
    Always,
}

/// One item of one CASE.
struct Arm {
    test: CaseTest,
    statement: usize,
    span: Span,
    body: StatementRef,
    /// The cost of all the text that is scanned and evaluated before this arm is selected.
    branch_counter: BranchCounter,
}

/// Returns whether `selector relation item` holds, with `item` converted to the type of `selector`.
#[inline(always)]
fn compare_with_item(
    relation: Relation,
    selector: Value,
    item: Value,
) -> mmbasic_cmm2::Result<bool> {
    Ok(match selector {
        Value::Integer(n) => relation.compare_numbers(n, item.to_integer()?),
        Value::Float(x) => relation.compare_numbers(x, item.to_float()?),
        Value::String(text) => relation.compare_strings(text.0, item.to_string_view()?.0),
    })
}

impl Arm {
    #[inline]
    fn matches(&self, selector: Value, vm: &mut Vm) -> Eval<bool> {
        let is_in_range = |low, high| {
            Ok(!compare_with_item(Relation::Less, selector, low)?
                && !compare_with_item(Relation::Greater, selector, high)?)
        };
        let result = match &self.test {
            CaseTest::Always => Ok(true),
            CaseTest::StringLiteral(item) => selector
                .to_string_view()
                .map(|text| text.len() == item.len() && text.bytes().eq(item.iter().copied()))
                .map_err(|_| expected_number()),
            CaseTest::IntegerRange(low, high) => {
                is_in_range(Value::Integer(*low), Value::Integer(*high))
            }
            CaseTest::Range(low, high) => is_in_range(low.eval(vm)?, high.eval(vm)?),
            CaseTest::Equal(item) => {
                compare_with_item(Relation::NotEqual, selector, item.eval(vm)?)
                    .map(|differs| !differs)
            }
            CaseTest::Is(operations) => {
                let mut value = selector;
                for (operator, operand, buffer) in operations {
                    value = apply_binary_operator(*operator, value, operand.eval(vm)?, buffer)
                        .map_err(|error| vm.raise(error, self.span))?;
                }
                match value {
                    Value::Integer(n) => Ok(n != 0),
                    _ => Err(BasicError::new("Syntax").with_hint("CASE IS takes a comparison")),
                }
            }
        };
        result.map_err(|error| vm.raise(error, self.span))
    }

    #[inline(always)]
    fn take_branch(&self, vm: &mut Vm) -> StatementRef {
        self.branch_counter.record_hit(&mut vm.clock);
        self.body
    }
}

/// A map from an integer selector to its arm, for when every item is an integer constant or a range
/// of them.
enum ArmIndex {
    Ranges(Box<[RangeInclusive<i64>]>),
    /// The lowest item value, and for each integer from that value up, its first matching arm.
    JumpTable(i64, Box<[u16]>),
}

impl ArmIndex {
    fn new(arms: &[Arm]) -> Option<Self> {
        let (_, items) = arms.split_last().filter(|(last, _)| {
            matches!(last.test, CaseTest::Always) && arms.len() <= u16::MAX.into()
        })?;
        let as_range = |arm: &Arm| match arm.test {
            CaseTest::IntegerRange(low, high) => Some(RangeInclusive::from(low..=high)),
            _ => None,
        };
        let ranges = items.iter().map(as_range).collect::<Option<Vec<_>>>()?;
        let low = ranges.iter().map(|range| range.start).min()?;
        let high = ranges.iter().map(|range| range.last).max()?;
        if ranges.len() <= MAX_LINEAR_ITEMS || high.checked_sub(low)? >= MAX_JUMP_TABLE_LENGTH {
            return Some(Self::Ranges(ranges.into()));
        }
        let find_arm_index =
            |n| ranges.iter().position(|range| range.contains(&n)).unwrap_or(ranges.len()) as u16;
        Some(Self::JumpTable(low, (low..=high).map(find_arm_index).collect()))
    }

    #[inline(always)]
    fn find_arm<'a>(&self, arms: &'a [Arm], n: i64) -> &'a Arm {
        let arm_index = match self {
            Self::Ranges(ranges) => ranges.iter().position(|range| range.contains(&n)),
            Self::JumpTable(low, table) => {
                table.get(to_index(n.wrapping_sub(*low) as u64)).map(|&arm| arm.into())
            }
        };
        &arms[arm_index.unwrap_or(arms.len() - 1)]
    }
}

fn search_arms(
    arms: &[Arm],
    selector: Value,
    vm: &mut Vm,
    current: StatementRef,
) -> Eval<StatementRef> {
    for arm in arms {
        if arm.matches(selector, vm).inspect_err(|_| vm.set_error_statement(arm.statement))? {
            return Ok(arm.take_branch(vm));
        }
    }
    Ok(current.next())
}

impl Binder<'_> {
    pub(super) fn bind_select(&mut self, selector: &Expr) -> HandlerResult {
        let span = selector.span;
        let selector = self.bind_expression(selector);
        self.charge_keyword("SELECT CASE", cost::CASE);
        let statement_costs = std::mem::take(&mut self.static_costs);
        let arms = self.bind_arms();
        self.static_costs = statement_costs;

        let selector = match (selector, ArmIndex::new(&arms)) {
            (selector, Some(index)) if selector.is_integer() => {
                return Ok(with_direct_or_boxed!(
                    selector.into_integer_operand(span),
                    |selector| {
                        inline_handler(move |vm, _| {
                            Ok(index.find_arm(&arms, selector.eval(vm)?).take_branch(vm))
                        })
                    }
                ));
            }
            (BoundExpr::Float(selector), Some(index)) => {
                return Ok(with_operand!(|selector| outlined_handler(move |vm, current| {
                    match selector.eval(vm)? {
                        x if f64::from(x as i32) == x => {
                            Ok(index.find_arm(&arms, (x as i32).into()).take_branch(vm))
                        }
                        x => search_arms(&arms, Value::Float(x), vm, current),
                    }
                })));
            }
            (selector, _) => selector,
        };
        // Copy a string selector, since an item may call a FUNCTION that modifies its variable.
        let selector = selector.into_copied().into_value();
        Ok(outlined_handler(move |vm, current| search_arms(&arms, selector.eval(vm)?, vm, current)))
    }

    /// Binds the arms of the SELECT CASE in source order. The last arm always matches or fails.
    fn bind_arms(&mut self) -> Box<[Arm]> {
        let (mut arms, mut from) = (Vec::new(), self.context.address.index());
        loop {
            let Some(statement) = self.unit.find_next_case(from) else {
                let missing =
                    CaseTest::Equal(Node::from_error(self.create_error("No matching END SELECT")));
                arms.push(self.create_arm(missing, self.context.address.index()));
                return arms.into();
            };
            self.charge_skip(from + 1, statement);
            if self.unit.statement(statement).kind != Kind::Case {
                let test = match self.unit.parse_statement(statement).as_ref() {
                    Ok(_) => CaseTest::Always,
                    Err(error) => CaseTest::Equal(Node::from_error(error.into())),
                };
                arms.push(self.create_arm(test, statement));
                return arms.into();
            }
            self.charge_keyword("CASE", cost::CASE);
            match self.unit.parse_statement(statement).as_ref() {
                Ok(Stmt::Case(items)) => {
                    for item in items {
                        let test = self.bind_case_test(item);
                        arms.push(self.create_arm(test, statement));
                    }
                }
                other => {
                    let error = other
                        .as_ref()
                        .map_or_else(SpannedError::from, |_| self.create_error("Syntax"));
                    arms.push(self.create_arm(CaseTest::Equal(Node::from_error(error)), statement));
                }
            }
            from = statement;
        }
    }

    fn create_arm(&mut self, test: CaseTest, statement: usize) -> Arm {
        self.static_costs.merge_entries();
        let (span, branch_counter) = (
            self.unit.statement(statement).span,
            self.create_branch_counter(self.static_costs.clone()),
        );
        Arm { test, statement, span, body: self.get_successor(statement), branch_counter }
    }

    fn bind_case_test(&mut self, item: &CaseItem) -> CaseTest {
        let as_integer = |bound: &BoundExpr| match bound.as_constant() {
            Some(Value::Integer(n)) => Some(n),
            _ => None,
        };
        match item {
            CaseItem::Value(value) => match self.bind_expression(value) {
                value if let Some(n) = as_integer(&value) => CaseTest::IntegerRange(n, n),
                BoundExpr::String(Str::Constant(_, text)) => {
                    CaseTest::StringLiteral(text.bytes().collect())
                }
                value => CaseTest::Equal(value.into_value()),
            },
            CaseItem::Range(low, high) => {
                match (self.bind_expression(low), self.bind_expression(high)) {
                    (low, high)
                        if let (Some(low), Some(high)) = (as_integer(&low), as_integer(&high)) =>
                    {
                        CaseTest::IntegerRange(low, high)
                    }
                    (low, high) => {
                        CaseTest::Range(low.into_copied().into_value(), high.into_value())
                    }
                }
            }
            CaseItem::Is(operations) => {
                let bind = |(operator, operand): &(Operator, Expr)| {
                    (*operator, self.bind_expression(operand).into_value(), Buffer::new())
                };
                CaseTest::Is(operations.iter().map(bind).collect())
            }
        }
    }
}
