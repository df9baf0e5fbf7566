//! STRUCT: operations on whole structures, and on one member of every element of an array of them.

use std::rc::Rc;

use mmbasic_cmm2::memory::{self, Bytes};
use mmbasic_interp::builtin::params::{Param, ParameterKind, ParameterType};
use mmbasic_interp::builtin::{BindResult, Evaluate, Member, Node, SpannedError, WithSpan};
use mmbasic_interp::format;
use mmbasic_syntax::ast::Reference;

use super::prelude::*;
use super::{files, search, sort};

const SECTION: &str = "Structures";

/// An argument written `array().member`: the array, and that member of each element.
struct MemberArray {
    array: Array,
    slots: Vec<Slot>,
}

impl MemberArray {
    fn new(vm: &Vm, variable: Variable, name: &str) -> Result<Self> {
        let (array, (id, _)) = (variable.to_array()?, expect_structure(variable)?);
        let member = vm.program.structures.find_member(id, name)?;
        let slots = array.slots().map(|element| member.resolve_in(element.bytes()).to_scalar());
        Ok(Self { array, slots: slots.collect::<mmbasic_cmm2::Result<_>>()? })
    }
}

impl Param for MemberArray {
    type Node = Node<Self>;
    const TYPE: ParameterType = ParameterType::new(ParameterKind::MemberArray);
    fn bind(arguments: &mut Arguments) -> BindResult<Node<Self>> {
        let argument = arguments.take_argument()?;
        let (reference, span) = (arguments.binder.as_variable(argument), argument.span);
        let Some(whole @ Reference { member: Some(member), .. }) = reference else {
            return Err(SpannedError::new("Expected structarray().membername syntax", span));
        };
        let is_plain = member.arguments.is_none() && member.member.is_none();
        let name = is_plain.then(|| member.name.text.clone());
        let name =
            name.ok_or_else(|| BasicError::new("Expected a simple member")).with_span(span)?;
        let array =
            arguments.binder.bind_variable(&Reference { member: None, ..whole.clone() }, false);
        Ok(Node::new(move |vm| {
            let variable = array.eval(vm)?;
            vm.raise_if_error(MemberArray::new(vm, variable, &name), span)
        }))
    }
}

/// Returns the type and the bytes of `variable`, which must be a structure or an array of them.
fn expect_structure(variable: Variable) -> Result<(u16, Bytes)> {
    match variable {
        Variable::Scalar(Slot::Structure(id, bytes))
        | Variable::Array(Array { value_type: ValueType::Structure(id), bytes, .. }) => {
            Ok((id, bytes))
        }
        _ => fail!("Expected a structure variable"),
    }
}

fn expect_same_type(a: Variable, b: Variable) -> Result<(Bytes, Bytes)> {
    let ((a_type, a), (b_type, b)) = (expect_structure(a)?, expect_structure(b)?);
    if a_type != b_type {
        fail!("Structure types must match");
    }
    Ok((a, b))
}

/// Returns `number` if it is that of an open file.
fn check_file(vm: &mut Vm, number: i64) -> Result<i64> {
    if !(1..=10).contains(&number) {
        fail!("Invalid file number");
    }
    let Ok(_) = vm.machine.files.location(number) else { fail!("File not open") };
    Ok(number)
}

fn find_type(vm: &Vm, name: &InlineString) -> Result<u16> {
    let id = vm.program.structures.find_type_id(&name.to_string().to_ascii_uppercase());
    Ok(id.ok_or_else(|| BasicError::new("Structure type not found"))?)
}

fn find_member(vm: &Vm, type_name: &InlineString, name: &InlineString) -> Result<Rc<Member>> {
    let name = name.to_string().to_ascii_uppercase();
    let Ok(member) = vm.program.structures.find_member(find_type(vm, type_name)?, &name) else {
        let hint = format!("the type has no member {name}");
        return Err(BasicError::new("Member not found in structure").with_hint(hint).into());
    };
    Ok(member.clone())
}

fn assign_all(vm: &mut Vm, to: &[Slot], from: &[Slot]) -> Result<()> {
    if to.len() != from.len() {
        fail!("Arrays must have the same size (source={}, dest={})", from.len(), to.len());
    }
    vm.charge_work(WorkUnit::Element, to.len());
    Ok(to.iter().zip(from).try_for_each(|(to, from)| to.set(from.get()?))?)
}

/// Appends to `text` a line for each number and string in `variable`, whose name is `path`.
fn format_members(vm: &Vm, path: &str, variable: Variable, text: &mut Vec<u8>) {
    let slot = match variable {
        Variable::Scalar(slot) => slot,
        Variable::Array(array) => {
            for (slot, index) in array.slots().zip(usize::from(array.base)..) {
                format_members(vm, &format!("{path}({index})"), Variable::Scalar(slot), text);
            }
            return;
        }
    };
    let mut value = Vec::new();
    match slot {
        Slot::Float(cell) => format::write_float(&mut value, f64::from_bits(cell.get())),
        Slot::Integer(cell) => format::write_integer(&mut value, cell.get() as i64),
        Slot::String(slot) => value = [b"\"", &*slot.get().to_inline_string(), b"\""].concat(),
        Slot::Structure(id, bytes) => {
            for member in vm.program.structures.members(id) {
                format_members(
                    vm,
                    &format!("{path}.{}", member.name),
                    member.resolve_in(bytes),
                    text,
                );
            }
            return;
        }
    }
    text.extend([path.as_bytes(), b" = ", &value, b"\r\n"].concat());
}

builtins!(
    /// Copies the structure `from`, or a whole array of structures, to `to`, which has the same
    /// type.
    #[command("STRUCT COPY from TO to")]
    #[missing_arguments("Expected TO")]
    #[surplus_arguments(Ignored)]
    #[availability(Firmware6)]
    fn copy_structure(from: Variable, to: Variable) -> Result<()> {
        let (from, to) = expect_same_type(from, to)?;
        if to.len() < from.len() {
            fail!("Destination array too small");
        }
        memory::copy(to, from);
        Ok(())
    }

    /// Exchanges the structures `a` and `b`, which have the same type.
    #[command("STRUCT SWAP a, b")]
    #[missing_arguments("Expected comma")]
    #[surplus_arguments(Ignored)]
    #[availability(Firmware6)]
    fn swap_structures(a: Slot, b: Slot) -> Result<()> {
        let (a, b) = expect_same_type(Variable::Scalar(a), Variable::Scalar(b))?;
        a.iter().zip(b).for_each(|(a, b)| a.swap(b));
        Ok(())
    }

    /// Sets every member of `structure`, which may be a whole array, to 0 or "".
    #[command("STRUCT CLEAR structure")]
    #[missing_arguments("Variable name")]
    #[availability(Firmware6)]
    fn clear_structure(structure: Variable) -> Result<()> {
        expect_structure(structure).map(|(_, bytes)| memory::fill(bytes, 0))
    }

    /// Writes the bytes of `structure`, which may be a whole array, to the open file `number`.
    #[command("STRUCT SAVE #number, structure")]
    #[missing_arguments("Expected comma")]
    #[surplus_arguments(Ignored)]
    #[availability(Firmware6)]
    fn save_structure(vm: &mut Vm, number: i64, structure: Variable) -> Result<()> {
        let number = check_file(vm, number)?;
        let bytes: Vec<u8> = StringView(expect_structure(structure)?.1).bytes().collect();
        files::charge_transfer(vm, bytes.len());
        vm.write(number, &bytes)
    }

    /// Reads the bytes of `structure`, which may be a whole array, from the open file `number`, as
    /// STRUCT SAVE wrote them. Bytes beyond the end of the file keep their values.
    #[command("STRUCT LOAD #number, structure")]
    #[missing_arguments("Expected comma")]
    #[surplus_arguments(Ignored)]
    #[availability(Firmware6)]
    fn load_structure(vm: &mut Vm, number: i64, structure: Variable) -> Result<()> {
        let number = check_file(vm, number)?;
        let (_, to) = expect_structure(structure)?;
        let bytes = files::read_bytes(vm, number, to.len())?;
        memory::write(&to[..bytes.len()], &bytes);
        Ok(())
    }

    /// Prints every member of `structure`, which may be a whole array, one to a line.
    #[command("STRUCT PRINT structure")]
    #[missing_arguments("Variable name")]
    #[availability(Firmware6)]
    fn print_structure(vm: &mut Vm, structure: Variable) -> Result<()> {
        expect_structure(structure)?;
        let mut text = Vec::new();
        format_members(vm, "", structure, &mut text);
        vm.print(&text)
    }

    /// Sorts an `array()` of structures by one `member`. `flags` is the sum of 1 for descending
    /// order, 2 to ignore letter case, and 4 to put empty strings last.
    #[command("STRUCT SORT array().member [, flags]")]
    #[missing_arguments("Variable name")]
    #[surplus_arguments(Ignored)]
    #[availability(Firmware6)]
    fn sort_by_member(vm: &mut Vm, member: MemberArray, flags: Option<IntInRange<0, 7>>) {
        let (count, flags) = (member.slots.len(), flags.map_or(0, |flags| flags.0));
        sort::sort_by_keys(member.array.bytes, member.slots.into_iter(), flags);
        vm.charge_work(WorkUnit::Step, count * count.max(1).ilog2() as usize);
    }

    /// Copies one `member` of every structure in `array()` to the plain array `to()`, of the same
    /// size.
    #[command("STRUCT EXTRACT array().member, to()")]
    #[missing_arguments("Expected comma and destination array")]
    #[surplus_arguments(Ignored)]
    #[availability(Firmware6)]
    fn extract_member(vm: &mut Vm, member: MemberArray, to: Array) -> Result<()> {
        assign_all(vm, &to.slots().collect::<Vec<_>>(), &member.slots)
    }

    /// Copies the plain array `from()` into one `member` of every structure in `array()`, of the
    /// same size.
    #[command("STRUCT INSERT from(), array().member")]
    #[missing_arguments("Expected comma after source array")]
    #[surplus_arguments(Ignored)]
    #[availability(Firmware6)]
    fn insert_member(vm: &mut Vm, from: Array, member: MemberArray) -> Result<()> {
        assign_all(vm, &member.slots, &from.slots().collect::<Vec<_>>())
    }

    /// Returns the subscript of the first structure in `array()`, from subscript `start`, whose
    /// `member` equals `value`, or -1 if there is none. Given the variable `size`, `value` is a
    /// regular expression, and `size` receives the length of the match.
    #[function("STRUCT(FIND array().member, value [, start] [, size])")]
    #[missing_arguments("Syntax: STRUCT(FIND array().member, value [, start] [, size])")]
    #[availability(Firmware6)]
    fn find_element(
        vm: &mut Vm,
        member: MemberArray,
        value: Value,
        start: Option<i64>,
        size: Option<Slot>,
    ) -> Result<i64> {
        let base = i64::from(member.array.base);
        let start = check_range(start.unwrap_or(base), base, base + member.slots.len() as i64)?;
        for (subscript, slot) in (base..).zip(member.slots).skip((start - base) as usize) {
            let is_match = match (slot.get()?, value, size) {
                (Value::String(text), Value::String(pattern), Some(size)) => {
                    search::find_pattern(vm, text.0, pattern, 1, size)? > 0
                }
                (Value::String(_), _, Some(_)) => fail!("Regex pattern must be a string"),
                (_, _, Some(_)) => fail!("Regex search only works with string members"),
                (Value::String(text), Value::String(other), _) => text.0 == other.0,
                (Value::String(_), ..) => fail!("Type mismatch: expected string value"),
                (_, Value::String(_), _) => fail!("Type mismatch: expected numeric value"),
                (Value::Integer(a), Value::Integer(b), _) => a == b,
                (Value::Integer(a), Value::Float(b), _) => a == b as i64,
                (number, ..) => number.to_float()? == value.to_float()?,
            };
            if is_match {
                return Ok(subscript);
            }
        }
        Ok(-1)
    }

    /// Returns the size in bytes of a structure of the type named `type_name$`.
    #[function("STRUCT(SIZEOF type_name$)")]
    #[missing_arguments("Syntax: STRUCT(SIZEOF typename$)")]
    #[surplus_arguments(Rejected("Syntax"))]
    #[availability(Firmware6)]
    fn get_size(vm: &mut Vm, type_name: InlineString) -> Result<u32> {
        Ok(vm.program.structures.size(find_type(vm, &type_name)?))
    }

    /// Returns the offset in bytes of `member$` within the structure type named `type_name$`.
    #[function("STRUCT(OFFSET type_name$, member$)")]
    #[missing_arguments("Syntax: STRUCT(OFFSET typename$, element$)")]
    #[availability(Firmware6)]
    fn get_member_offset(
        vm: &mut Vm,
        type_name: InlineString,
        member: InlineString,
    ) -> Result<usize> {
        Ok(find_member(vm, &type_name, &member)?.offset)
    }

    /// Returns the type of `member$` in the structure type named `type_name$`: 1 for a float, 2 for a
    /// string, 4 for an integer.
    #[function("STRUCT(TYPE type_name$, member$)")]
    #[missing_arguments("Syntax: STRUCT(TYPE typename$, element$)")]
    #[availability(Firmware6)]
    fn get_member_type(vm: &mut Vm, type_name: InlineString, member: InlineString) -> Result<i64> {
        match find_member(vm, &type_name, &member)?.layout.value_type {
            ValueType::Float => Ok(1),
            ValueType::String => Ok(2),
            ValueType::Integer => Ok(4),
            ValueType::Structure(_) => fail!("Expected a simple member"),
        }
    }
);
