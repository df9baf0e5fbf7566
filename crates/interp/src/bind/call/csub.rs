//! Calls of CSUBs and CFUNCTIONs, which pass the address of each argument, and RunBasicSub.

use mmbasic_cmm2::memory;
use mmbasic_syntax::ast::{Argument, Reference, Span, Stmt, Type};
use mmbasic_syntax::{MAX_CSUB_ARGUMENTS, MachineCode, Routine, TokenKind};

use crate::bind::{BindResult, Binder};
use crate::error::{Eval, Result, SpannedError, create_error_with_hint};
use crate::nodes::{BoundExpr, Evaluate, Node, Number, Str};
use crate::value::{Buffer, MAX_STRING, Value};
use crate::variables::ValueType;
use crate::vm::{FrameKind, SubRunner, Vm};

/// Copies `value` to the emulated stack, and returns its address.
fn push_temporary(vm: &mut Vm, value: Value) -> Result<u32> {
    let size = if matches!(value, Value::String(_)) { MAX_STRING + 1 } else { size_of::<u64>() };
    let (address, bytes) = vm.reserve_stack(size)?;
    match value {
        Value::Integer(integer) => memory::write(bytes, &integer.to_le_bytes()),
        Value::Float(float) => memory::write(bytes, &float.to_le_bytes()),
        Value::String(text) => {
            memory::fill(bytes, 0);
            bytes[0].set(text.len() as u8);
            memory::copy(&bytes[1..], text.0);
        }
    }
    Ok(address)
}

impl Binder<'_> {
    /// Binds the statement that calls `routine`, discarding any result. Returns `None` if that is
    /// not machine code.
    pub(in crate::bind) fn bind_csub_statement(
        &mut self,
        routine: usize,
        arguments: &[Argument],
        span: Span,
    ) -> Option<BindResult<Node<()>>> {
        let program = self.vm.program.source().clone();
        let routine = &program.routines()[routine];
        let code = routine.machine_code()?;
        let has_brackets = self
            .unit
            .tokens(self.context.address.index())
            .any(|token| token.kind == TokenKind::Open);
        Some(if arguments.is_empty() && !has_brackets {
            let hint = format!("a CSUB without arguments needs brackets: {}()", routine.name);
            Err(SpannedError::with_hint("Syntax", &hint, span))
        } else {
            self.bind_machine_call((routine, code), arguments, span, |_, _| Ok(()))
        })
    }

    /// Binds `reference`, which calls `routine`. Returns `None` if that is not machine code.
    pub(super) fn bind_cfunction(
        &mut self,
        routine: usize,
        reference: &Reference,
    ) -> Option<BindResult<BoundExpr>> {
        let program = self.vm.program.source().clone();
        let (routine, arguments) = (&program.routines()[routine], reference.arguments.as_deref());
        Some(self.bind_result(
            (routine, routine.machine_code()?),
            arguments.unwrap_or_default(),
            reference.span,
        ))
    }

    fn bind_result(
        &mut self,
        callee @ (_, code): (&Routine, &MachineCode),
        arguments: &[Argument],
        span: Span,
    ) -> BindResult<BoundExpr> {
        Ok(match code.result_type {
            None => {
                return Err(SpannedError::with_hint(
                    "Function definition",
                    "a CSUB has no result",
                    span,
                ));
            }
            Some(Type::Integer) => {
                let node =
                    self.bind_machine_call(callee, arguments, span, |_, bits| Ok(bits as i64))?;
                BoundExpr::Integer(Number::Node(node))
            }
            Some(Type::Float) => {
                let read_float = |_: &mut Vm, bits| Ok(f32::from_bits(bits as u32).into());
                BoundExpr::Float(Number::Node(
                    self.bind_machine_call(callee, arguments, span, read_float)?,
                ))
            }
            Some(Type::String) => {
                let buffer = Buffer::new();
                let read_string = move |vm: &mut Vm, bits| {
                    let length = usize::from(vm.machine.map_bytes(bits as u32, 1)?[0].get());
                    let text = buffer.reserve(length)?;
                    memory::copy(text.0, &vm.machine.map_bytes(bits as u32, length + 1)?[1..]);
                    Ok(text)
                };
                BoundExpr::String(Str::Node(self.bind_machine_call(
                    callee,
                    arguments,
                    span,
                    read_string,
                )?))
            }
        })
    }

    fn bind_machine_call<T: 'static>(
        &mut self,
        (routine, code): (&Routine, &MachineCode),
        arguments: &[Argument],
        span: Span,
        read_result: impl Fn(&mut Vm, u64) -> Result<T> + 'static,
    ) -> BindResult<Node<T>> {
        if let Some(surplus) = arguments.get(MAX_CSUB_ARGUMENTS) {
            let hint = format!("a CSUB takes at most {MAX_CSUB_ARGUMENTS} arguments");
            return Err(SpannedError::with_hint("Syntax", &hint, surplus.span));
        }
        let block = self.vm.program.machine_code.find_by_name(&routine.name);
        let block = block.ok_or_else(|| SpannedError::new("Not enough memory", span))?;
        let callee @ (_, cost_key) = (block.entry(), block.cost_key());
        let mut types = code.parameter_types.iter().copied();
        let bind = |argument| self.bind_csub_argument(argument, types.next().flatten());
        let nodes = arguments.iter().map(bind).collect::<BindResult<Box<[_]>>>()?;
        self.call_count += 1;
        self.charge_csub_call(routine, arguments, span);
        self.charge(cost_key, 0, span);
        let (current, sub_runner) = (self.context.current, self.bind_sub_runner(span));
        let call = move |vm: &mut Vm| -> Eval<T> {
            let mut addresses = [0; MAX_CSUB_ARGUMENTS];
            for (address, node) in addresses.iter_mut().zip(&nodes) {
                *address = node.eval(vm)?;
            }
            vm.current_statement = current;
            let result = vm.call_csub(callee, &addresses, Some(&*sub_runner), &read_result);
            vm.raise_if_error(result, span)
        };
        Ok(Node::new(move |vm| {
            let stack_pointer = vm.program.machine_code.stack_pointer;
            let result = call(vm);
            vm.program.machine_code.stack_pointer = stack_pointer;
            result
        }))
    }

    /// Returns a node that computes the address of `argument`: that of a variable, or else that of
    /// a temporary, which has the `listed_type` if there is one.
    fn bind_csub_argument(
        &mut self,
        argument: &Argument,
        listed_type: Option<Type>,
    ) -> BindResult<Node<u32>> {
        let span = argument.span;
        if let Some(reference) = self.as_variable(argument)
            && let Some(resolved) = self.resolve_reference(reference)?
        {
            if let Some(listed_type) = listed_type
                && resolved.target.value_type() != ValueType::from(listed_type)
            {
                let hint = format!(
                    "the header lists {} for this argument",
                    format!("{listed_type:?}").to_uppercase()
                );
                return Err(SpannedError::with_hint("Incompatible type", &hint, span));
            }
            let variable = resolved.target.into_variable();
            // An erased array has no address, and is passed as a null pointer.
            return Ok(Node::new(move |vm| {
                let bytes = variable.eval(vm)?.bytes();
                Ok(vm.machine.ram.address_of(bytes).unwrap_or(0))
            }));
        }
        let value = self.bind_argument(argument);
        let value = match listed_type {
            Some(Type::Integer) => BoundExpr::Integer(value.into_integer(span)),
            Some(Type::Float) => BoundExpr::Float(value.into_float(span)),
            Some(Type::String) => BoundExpr::String(value.into_string(span)),
            None => value,
        };
        let value = value.into_value();
        Ok(Node::new(move |vm| {
            let value = value.eval(vm)?;
            let address = push_temporary(vm, value);
            vm.raise_if_error(address, span)
        }))
    }

    /// Returns the function through which the CSUB that is called at `span` runs BASIC SUBs.
    fn bind_sub_runner(&mut self, span: Span) -> Box<SubRunner> {
        let cache = self.create_dynamic_cache::<()>();
        Box::new(move |vm, text| {
            let result = cache.eval(vm, text, |binder, text, _| binder.bind_nested_sub_call(text));
            // Spans in `text` are not valid in the program source.
            result.inspect_err(|_| vm.pending_error.span = span)
        })
    }

    /// Binds `text`, which must be a call of a SUB, to run in a nested dispatch loop.
    fn bind_nested_sub_call(&mut self, text: &[u8]) -> BindResult<Node<()>> {
        let (program, span) = (self.vm.program.source().clone(), Span::default());
        let unit = program.load_fragment(text).map_err(|error| {
            SpannedError::from_error(create_error_with_hint(&error.message, &error.hint), span)
        })?;
        let statement = (unit.len() == 1).then(|| unit.parse_statement(0));
        let Some(Ok(Stmt::CallSub { name, arguments })) = statement.as_deref() else {
            return Err(create_unknown_sub_error(text));
        };
        let routine =
            self.find_routine_of_kind(name, false).ok_or_else(|| create_unknown_sub_error(text))?;
        let (undeclared, arguments) =
            (self.find_undeclared_arguments(arguments), arguments.clone());
        let bind = move |binder: &mut Binder| {
            if let Some(code) = program.routines()[routine].machine_code() {
                let callee = (&program.routines()[routine], code);
                return binder.bind_machine_call(callee, &arguments, span, |_, _| Ok(()));
            }
            let (call, _) =
                binder.bind_call_in_frame(routine, &arguments, span, FrameKind::Interrupt)?;
            Ok(call.into_node(|_: &mut Vm| Ok(())))
        };
        if undeclared.is_empty() {
            bind(self)
        } else {
            Ok(self.bind_lazily(undeclared, move |binder| {
                bind(binder).unwrap_or_else(Node::from_error)
            }))
        }
    }
}

fn create_unknown_sub_error(text: &[u8]) -> SpannedError {
    let hint = format!(
        "RunBasicSub was given \"{}\", which is not a call of a SUB; its text ends at two NULs",
        text.escape_ascii()
    );
    SpannedError::with_hint("Unknown command", &hint, Span::default())
}
