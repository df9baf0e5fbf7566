//! VAR SAVE. The variables are stored as JSON in the board's battery-backed RAM.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use mmbasic_cmm2::memory;
use mmbasic_interp::builtin::VariableLayout;

use super::prelude::*;

const SECTION: &str = "Files";

const SUFFIXES: [(ValueType, char); 3] =
    [(ValueType::Float, '!'), (ValueType::Integer, '%'), (ValueType::String, '$')];

/// Maps each name to its type suffix, whether it was declared with a type keyword, and the Base64
/// bytes of each element.
type SavedVariables = BTreeMap<String, (char, bool, Vec<String>)>;

fn make_corruption_error() -> BasicError {
    BasicError::new("Saved variables are damaged").with_hint("VAR CLEAR discards them")
}

fn read_saved_variables(vm: &Vm) -> Result<SavedVariables> {
    let Some(json) = vm.machine.card.backup_ram.read()? else { return Ok(SavedVariables::new()) };
    Ok(serde_json::from_slice(&json).map_err(|_| make_corruption_error())?)
}

fn list_slots(variable: Variable) -> Vec<Slot> {
    match variable {
        Variable::Scalar(slot) => vec![slot],
        Variable::Array(array) => array.slots().collect(),
    }
}

fn encode_slot(slot: Slot) -> String {
    let bytes = if let Slot::String(text) = slot { text.get() } else { StringView(slot.bytes()) };
    BASE64_STANDARD.encode(&*bytes.to_inline_string())
}

fn decode_slot(slot: Slot, encoded: &str) -> Result<()> {
    match (slot, BASE64_STANDARD.decode(encoded)) {
        (Slot::String(text), Ok(bytes)) => text.set_bytes(&bytes)?,
        (number, Ok(bytes)) if bytes.len() == number.bytes().len() => {
            memory::write(number.bytes(), &bytes)
        }
        _ => return Err(make_corruption_error().into()),
    }
    Ok(())
}

builtins!(
    /// Saves each global `variable` or whole array for later runs, in addition to those saved
    /// before. They go in the file `.saved-variables.json` in the program's directory, or in the
    /// one given by `--sd`.
    #[command("VAR SAVE variable [, variable ...]")]
    fn save_variables(vm: &mut Vm, variable: Lazy, others: Rest<Lazy>) -> Result<()> {
        let mut saved = read_saved_variables(vm)?;
        for reference in [variable].iter().chain(&others.0) {
            let (resolved, name) = (reference.eval_variable(vm)?, reference.name());
            let is_same_storage = |global: Variable| std::ptr::eq(global.bytes(), resolved.bytes());
            let global = vm
                .program
                .globals
                .get(name)
                .filter(|_| vm.program.globals.variable(name).is_some_and(is_same_storage));
            let Some(global) = global.filter(|global| !global.is_constant) else {
                fail!("Invalid variable")
            };
            let Some(&(_, suffix)) =
                SUFFIXES.iter().find(|(element, _)| *element == global.value_type)
            else {
                fail!("Invalid variable")
            };
            saved.insert(
                name.to_owned(),
                (
                    suffix,
                    global.has_explicit_type,
                    list_slots(resolved).into_iter().map(encode_slot).collect(),
                ),
            );
        }
        Ok(vm
            .machine
            .card
            .backup_ram
            .write(&serde_json::to_vec(&saved).map_err(|_| make_corruption_error())?)?)
    }

    /// Restores every variable that VAR SAVE saved. Missing scalars are created, but arrays must
    /// have been declared with the size that they had.
    #[command("VAR RESTORE")]
    fn restore_variables(vm: &mut Vm) -> Result<()> {
        for (name, (suffix, implied, values)) in read_saved_variables(vm)? {
            let &(element, _) = SUFFIXES
                .iter()
                .find(|(_, candidate)| *candidate == suffix)
                .ok_or_else(make_corruption_error)?;
            let variable = match (vm.program.globals.get(&name), vm.program.globals.variable(&name))
            {
                (Some(global), _) if global.is_constant => fail!("{name} is a constant"),
                (Some(global), _) if global.value_type != element => fail!("{name} type conflict"),
                (_, Some(variable)) => variable,
                _ if values.len() > 1 => fail!("{name} is not declared"),
                _ => vm.create_global(
                    &name.as_str().into(),
                    VariableLayout::new(element, &vm.program.structures),
                    (implied, false),
                )?,
            };
            let slots = list_slots(variable);
            if slots.len() != values.len() {
                fail!("Array size");
            }
            slots
                .into_iter()
                .zip(&values)
                .try_for_each(|(slot, value)| decode_slot(slot, value))?;
        }
        Ok(())
    }

    /// Deletes all the variables that VAR SAVE saved.
    #[command("VAR CLEAR")]
    fn clear_saved_variables(vm: &mut Vm) -> Result<()> {
        Ok(vm.machine.card.backup_ram.clear(b"{}")?)
    }
);
