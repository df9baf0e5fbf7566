//! CHOICE, EVAL and CALL, which decide at run time what to evaluate.

use mmbasic_interp::builtin::{
    BindResult, BoundExpr, BranchCounter, Condition, Evaluate, Node, Number, Str,
};

use super::SECTION;
use crate::prelude::*;

fn make_choice_node<T: 'static>(
    test: mmbasic_interp::builtin::BoxedCondition,
    arms: [(impl Evaluate<T>, BranchCounter); 2],
) -> Node<T> {
    Node::new(move |vm| {
        let (arm, branch_counter) = &arms[usize::from(!test.eval(vm)?)];
        vm.record_hit(branch_counter);
        arm.eval(vm)
    })
}

builtins!(
    /// Returns `if_true` if `condition` is true, and otherwise `if_false`. Only that argument is
    /// evaluated, and the two may differ in type. `condition` is truncated, so 0.5 is false.
    ///
    ///     PRINT CHOICE(2 > 1, "yes", "no")  ' Prints yes
    #[function("CHOICE(condition, if_true, if_false)")]
    #[parameters(condition: f64, if_true: Value, if_false: Value)]
    fn bind_choice(arguments: &mut Arguments) -> BindResult<BoundExpr> {
        let test = match arguments.bind_expression()? {
            (test, span) if test.is_integer() => test.into_condition(span),
            (test, span) => {
                let test = test.into_float_operand(span);
                Condition::from_fn(move |vm| test.eval(vm).map(|x| x.abs() >= 1.0))
            }
        };
        let (test, span) = (test.build(), arguments.span);
        let arms = [arguments.take_argument()?, arguments.take_argument()?];
        let arms =
            arms.map(|arm| arguments.binder.bind_counted(|binder| binder.bind_argument(arm)));
        Ok(match &arms {
            [(BoundExpr::Float(_), _), (BoundExpr::Float(_), _)] => {
                BoundExpr::Float(Number::Node(make_choice_node(
                    test,
                    arms.map(|(arm, branch_counter)| {
                        (arm.into_float_operand(span), branch_counter)
                    }),
                )))
            }
            [(a, _), (b, _)] if a.is_integer() && b.is_integer() => {
                BoundExpr::Integer(Number::Node(make_choice_node(
                    test,
                    arms.map(|(arm, branch_counter)| {
                        (arm.into_integer_operand(span), branch_counter)
                    }),
                )))
            }
            [(BoundExpr::String(_), _), (BoundExpr::String(_), _)] => {
                BoundExpr::String(Str::Node(make_choice_node(
                    test,
                    arms.map(|(arm, branch_counter)| {
                        (arm.into_string(span).build(), branch_counter)
                    }),
                )))
            }
            _ => BoundExpr::Dynamic(make_choice_node(
                test,
                arms.map(|(arm, branch_counter)| (arm.into_value(), branch_counter)),
            )),
        })
    }

    /// Returns the value of the expression in `expression$`, evaluated in the current scope.
    ///
    ///     n = 4
    ///     PRINT EVAL("n * n + 1")  ' Prints 17
    #[function("EVAL(expression$)")]
    #[parameters(expression: StringView)]
    fn bind_eval(arguments: &mut Arguments) -> BindResult<BoundExpr> {
        let (text, span) = arguments.bind_expression()?;
        Ok(arguments.binder.bind_eval(text.into_string(span).build(), arguments.span))
    }

    /// Returns the result of calling the FUNCTION named in `name$`, with its type suffix, on each
    /// `argument`.
    ///
    ///     PRINT CALL("Twice%", 21)  ' Prints 42
    ///     FUNCTION Twice%(n%)
    ///       Twice% = 2 * n%
    ///     END FUNCTION
    #[function("CALL(name$ [, argument, ...])")]
    #[parameters(name: StringView, argument: Rest<Value>)]
    fn bind_call(arguments: &mut Arguments) -> BindResult<BoundExpr> {
        let (name, span) = arguments.bind_expression()?;
        Ok(arguments.binder.bind_function_call_by_name(
            name.into_string(span).build(),
            arguments.remaining,
            arguments.span,
        ))
    }
);
