//! CALL, EVAL, EXECUTE and RUN, whose target or source text is a string computed at run time.

use std::cell::RefCell;
use std::rc::Rc;

use mmbasic_cmm2::BasicError;
use mmbasic_cmm2::card::with_default_extension;
use mmbasic_syntax::Program;
use mmbasic_syntax::ast::{Argument, Expr, Name, Reference, Span, Type};

use super::literal_parameters::{parameterize_expression, parameterize_statements};
use super::{BindResult, Binder, Context, HandlerResult};
use crate::cost;
use crate::error::{Eval, SpannedError, UnwindReason, create_error_with_hint};
use crate::nodes::{BoundExpr, Evaluate, Node, StrOperand};
use crate::profile::{BranchCounter, CostKey};
use crate::value::{StringView, Value};
use crate::vm::{
    LiteralParameters, StatementAddress, StatementRef, TemplateCache, Vm, increment_depth,
    outlined_handler,
};

/// The maximum number of cache entries of one EVAL or CALL.
const MAX_CACHED_TEXTS: usize = 256;
/// The maximum nesting depth of EXECUTE.
const MAX_EXECUTE_NESTING: usize = 16;

/// A node and the counter that charges its static costs.
type CountedNode<T> = Rc<(Node<T>, BranchCounter)>;

/// The inline cache of one EVAL, CALL or RunBasicSub, from each text to the node bound for it.
pub(super) struct DynamicCodeCache<T> {
    context: Context,
    entries: RefCell<TemplateCache<CountedNode<T>>>,
}

impl<T: 'static> DynamicCodeCache<T> {
    /// Evaluates the node for `text`. On a cache miss, `bind` returns that
    /// node and stores any literal parameters of the text in its third argument.
    pub fn eval(
        &self,
        vm: &mut Vm,
        text: &[u8],
        bind: impl FnOnce(&mut Binder, &[u8], &mut Option<Rc<LiteralParameters>>) -> BindResult<Node<T>>,
    ) -> Eval<T> {
        let cached = self.entries.borrow_mut().get(text);
        let entry = cached.unwrap_or_else(|| {
            vm.program.code_cache.growth.add_source(text.len());
            let mut literals = None;
            let bind = |binder: &mut Binder| {
                bind(binder, text, &mut literals).unwrap_or_else(Node::from_error)
            };
            let entry = Rc::new(self.context.create_binder(vm).bind_counted(bind));
            let mut entries = self.entries.borrow_mut();
            if entries.len() >= MAX_CACHED_TEXTS {
                *entries = TemplateCache::default();
            }
            entries.insert(
                text,
                literals.unwrap_or_else(|| LiteralParameters::none(text)),
                entry.clone(),
            );
            entry
        });
        entry.1.record_hit(&mut vm.clock);
        entry.0.eval(vm).inspect_err(|_| entry.1.subtract_unexecuted(vm.failing_span()))
    }
}

/// Parses the routine name in `text`, the first argument of CALL, up to any `(`.
fn parse_routine_name(text: &[u8], span: Span) -> Name {
    let name = text.split(|&byte| byte == b'(').next().unwrap_or_default();
    let text = String::from_utf8_lossy(name.trim_ascii()).to_ascii_uppercase();
    let suffixes = [('$', Type::String), ('%', Type::Integer), ('!', Type::Float)];
    let suffix = suffixes
        .into_iter()
        .find(|(character, _)| text.ends_with(*character))
        .map(|(_, suffix)| suffix);
    Name { text: text[..text.len() - usize::from(suffix.is_some())].into(), suffix, span }
}

impl Binder<'_> {
    pub(super) fn create_dynamic_cache<T>(&mut self) -> DynamicCodeCache<T> {
        self.call_count += 1;
        DynamicCodeCache { context: self.context.clone(), entries: RefCell::default() }
    }

    pub(super) fn find_routine_of_kind(&self, name: &Name, is_function: bool) -> Option<usize> {
        let program = &self.vm.program.code_cache.program;
        let has_kind = |&index: &usize| program.routines()[index].has_result() == is_function;
        program.find_routine(&name.text).filter(has_kind)
    }

    pub(super) fn bind_sub_call_by_name(
        &mut self,
        name: &Expr,
        arguments: &[Argument],
    ) -> HandlerResult {
        let undeclared = self.find_undeclared_arguments(arguments);
        if !undeclared.is_empty() {
            return self.bind_declaration_stub(undeclared);
        }
        self.charge_keyword("CALL", cost::COMMAND + self.estimate_statement_splitting());
        let (span, name, arguments) =
            (self.source().span, self.bind_string(name), arguments.to_vec());
        let cache = self.create_dynamic_cache::<StatementRef>();
        Ok(outlined_handler(move |vm, _| {
            let text = name.eval(vm)?.to_inline_string();
            cache.eval(vm, &text, |binder, text, _| {
                let routine = binder.find_routine_of_kind(&parse_routine_name(text, span), false);
                let routine =
                    routine.ok_or_else(|| SpannedError::new("Unknown user subroutine", span))?;
                if let Some(call) = binder.bind_csub_statement(routine, &arguments, span) {
                    let (call, current) = (call?, binder.context.current);
                    return Ok(Node::new(move |vm| call.eval(vm).map(|()| current.next())));
                }
                Ok(binder.bind_sub_call(routine, &arguments, span)?.into_entry())
            })
        }))
    }

    pub fn bind_function_call_by_name(
        &mut self,
        name: StrOperand,
        arguments: &[Argument],
        span: Span,
    ) -> BoundExpr {
        let (cache, arguments) = (self.create_dynamic_cache::<Value>(), arguments.to_vec());
        BoundExpr::Dynamic(Node::new(move |vm| {
            let text = name.eval(vm)?.to_inline_string();
            cache.eval(vm, &text, |binder, text, _| {
                let name = parse_routine_name(text, span);
                let routine = binder.find_routine_of_kind(&name, true);
                let routine =
                    routine.ok_or_else(|| SpannedError::new("Unknown user function", span))?;
                let reference =
                    Reference { name, arguments: Some(arguments.clone()), member: None, span };
                Ok(binder.bind_function_expression(routine, &reference).into_value())
            })
        }))
    }

    pub fn bind_eval(&mut self, text: StrOperand, span: Span) -> BoundExpr {
        let mut cache = self.create_dynamic_cache::<Value>();
        // EVAL counts as a call, which limits the recursion of text that evaluates itself.
        match increment_depth(self.context.depth, "Expression is too complex") {
            Ok(depth) => cache.context.depth = depth,
            Err(error) => return BoundExpr::from_error(SpannedError::from_error(error, span)),
        }
        BoundExpr::Dynamic(Node::new(move |vm| {
            let text = text.eval(vm)?.to_inline_string();
            let value = cache.eval(vm, &text, |binder, text, literals| {
                binder.charge_rate(
                    CostKey::Keyword("EVAL"),
                    cost::EVAL_BYTE,
                    text.len(),
                    Span::default(),
                );
                let expr = binder
                    .vm
                    .program
                    .code_cache
                    .program
                    .parse_expression(text)
                    .map_err(|error| SpannedError::from(&error))?;
                *literals = Some(parameterize_expression(binder.builtins, text, &expr));
                binder.context.literals = literals.clone();
                Ok(binder.bind_expression(&expr).into_value())
            });
            // Spans in the evaluated text are not valid in the program source.
            value.inspect_err(|_| vm.pending_error.span = span)
        }))
    }

    pub(super) fn bind_execute(&mut self, text: &Expr) -> HandlerResult {
        let (span, text, context) = (text.span, self.bind_string(text), self.context.clone());
        let builtins = self.builtins;
        self.charge_keyword("EXECUTE", cost::COMMAND);
        self.charge_rate(CostKey::Keyword("EXECUTE"), cost::EXECUTE_CALL, 1, Span::default());
        let get_parent = |address: &StatementAddress| {
            self.vm.program.code_cache.dynamic_units.get(address.unit)?.after
        };
        if std::iter::successors(Some(context.address), get_parent).count() > MAX_EXECUTE_NESTING {
            return Err(self.create_error("Expression is too complex"));
        }
        Ok(outlined_handler(move |vm, current| {
            let text = text.eval(vm)?.to_inline_string();
            let parent_address = Some(context.address);
            let entry = match vm.program.code_cache.dynamic_units.find(current, &text) {
                Some(entry) => entry,
                None => {
                    let line =
                        parse_for_execute(vm, &text).map_err(|error| vm.raise(error, span))?;
                    // The handlers of evicted dynamic units are freed at a safepoint.
                    vm.request_safepoint();
                    let literals = parameterize_statements(builtins, &text, &line);
                    vm.program.code_cache.add_dynamic_unit(
                        current,
                        parent_address,
                        &text,
                        line,
                        literals,
                        vm.program.loops.statements(),
                    )
                }
            };
            vm.charge_keyword(current, "EXECUTE", cost::EXECUTE_BYTE, text.len());
            let entry = vm.program.code_cache.get_or_create_statement(entry, 0, &context.scope);
            if vm.program.code_cache.info(entry).address.unit != context.address.unit {
                vm.restart_statement();
            }
            Ok(entry)
        }))
    }

    pub(super) fn bind_run(&mut self, file: Option<&Expr>, command_line: &[u8]) -> HandlerResult {
        let (span, file) = (self.source().span, file.map(|file| self.bind_string(file)));
        let command_line = command_line.to_vec();
        self.charge_keyword("RUN", 0);
        Ok(outlined_handler(move |vm, _| {
            let program = match &file {
                Some(file) => Some(
                    load_from_card(file.eval(vm)?, vm).map_err(|error| vm.raise(error, span))?,
                ),
                None => None,
            };
            Err(vm.unwind(UnwindReason::Run {
                program: program.map(Rc::new),
                command_line: command_line.clone(),
            }))
        }))
    }
}

fn parse_for_execute(vm: &Vm, text: &[u8]) -> Result<Program, BasicError> {
    let line = vm
        .program
        .code_cache
        .program
        .load_fragment(text)
        .map_err(|error| create_error_with_hint(&error.message, &error.hint))?;
    let is_run =
        text.trim_ascii_start().get(..3).is_some_and(|word| word.eq_ignore_ascii_case(b"RUN"));
    if line.has_colon() && !is_run {
        Err(BasicError::new("Only single statements allowed"))
    } else {
        Ok(line)
    }
}

fn load_from_card(name: StringView, vm: &Vm) -> Result<Program, BasicError> {
    let name = with_default_extension(&name.to_inline_string(), "BAS");
    let (source, path) = (vm.machine.card.read(&name)?, vm.machine.card.resolve_path(&name)?);
    let includes = &*vm.machine.card.include_file_system;
    Program::load_source(includes, &path, &source, vm.binder.keyword_table()).map_err(|error| {
        let location = error
            .location
            .map(|location| format!("in line {} of {}", location.line, location.path.display()));
        let hint =
            location.into_iter().chain(error.hint).reduce(|prefix, hint| prefix + ": " + &hint);
        create_error_with_hint(&error.message, &hint)
    })
}
