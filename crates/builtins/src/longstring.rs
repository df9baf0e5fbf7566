//! Long strings: an integer array whose first element is the length, and whose others hold bytes.

use std::cell::Cell;

use mmbasic_cmm2::memory::{self, Bytes};

use super::numeric::NumericArray;
use super::prelude::*;
use super::{files, search, strings};

const SECTION: &str = "Long strings";

#[derive(Clone, Copy)]
pub(super) struct LongString {
    length: &'static Cell<u64>,
    storage: Bytes,
}

impl LongString {
    /// Views `array` as a long string. `position` is the argument number in the firmware's error messages.
    pub fn new(array: Array, position: u8) -> Result<Self> {
        let words = NumericArray::integers(array, position)?.check_rank(1)?.words;
        Ok(Self { length: &words[0], storage: memory::as_bytes(&words[1..]) })
    }

    /// Returns the contents. A program can store any length, so it is clamped to the capacity.
    fn bytes(self) -> Bytes {
        &self.storage[..(self.length.get() as i64).clamp(0, self.storage.len() as i64) as usize]
    }

    fn len(self) -> i64 {
        self.bytes().len() as i64
    }

    pub fn to_vec(self) -> Vec<u8> {
        self.bytes().iter().map(Cell::get).collect()
    }

    /// Writes `source` at `offset` and ends the string after it. `role` names the array in the
    /// error if the capacity is exceeded.
    fn write_at(self, vm: &mut Vm, offset: usize, source: &[Cell<u8>], role: &str) -> Result<()> {
        let Some(to) = self.storage.get(offset..offset + source.len()) else {
            fail!("{role} array too small")
        };
        memory::copy(to, source);
        self.length.set((offset + source.len()) as u64);
        vm.charge_work(WorkUnit::Byte, source.len());
        Ok(())
    }

    pub fn set(self, vm: &mut Vm, mut bytes: Vec<u8>) -> Result<()> {
        self.write_at(vm, 0, Cell::from_mut(&mut bytes[..]).as_slice_of_cells(), "Destination")
    }

    /// Returns the byte at `index`, which counts from OPTION BASE, as for SETBYTE and LGETBYTE.
    fn get_byte_cell(self, vm: &Vm, index: i64) -> Result<&'static Cell<u8>> {
        let base = i64::from(vm.program.options.base);
        Ok(&self.storage
            [(check_range(index, base, self.storage.len() as i64 - 1 + base)? - base) as usize])
    }
}

/// Sets the long string `to` to the substring of `from` that `select` returns.
fn copy_substring(
    vm: &mut Vm,
    to: Array,
    from: Array,
    select: impl FnOnce(StringView) -> Result<StringView>,
) -> Result<()> {
    let (to, from) = (LongString::new(to, 1)?, LongString::new(from, 2)?);
    to.write_at(vm, 0, select(StringView(from.bytes()))?.0, "Destination")
}

fn convert_case(vm: &mut Vm, array: Array, convert: impl Fn(&u8) -> u8) -> Result<()> {
    let bytes = LongString::new(array, 1)?.bytes();
    bytes.iter().for_each(|cell| cell.set(convert(&cell.get())));
    vm.charge_work(WorkUnit::Byte, bytes.len());
    Ok(())
}

type Count = IntInRange<0, { i32::MAX as i64 }>;

builtins!(
    #![missing_arguments("Argument count")]

    /// Appends `text$` to the long string `long%()`. An integer array of n elements has a capacity
    /// of 8 * (n - 1) bytes.
    ///
    ///     DIM doc%(100)
    ///     LONGSTRING APPEND doc%(), "Colour "
    ///     LONGSTRING APPEND doc%(), "Maximite"
    ///     LONGSTRING PRINT doc%()  ' Prints Colour Maximite
    #[command("LONGSTRING APPEND long%(), text$")]
    fn append_string(vm: &mut Vm, long: Array, text: StringView) -> Result<()> {
        let string = LongString::new(long, 1)?;
        string.write_at(vm, string.bytes().len(), text.0, "Integer")
    }

    /// Sets the length of the long string `long%()` to 0.
    ///
    ///     DIM doc%(100)
    ///     LONGSTRING APPEND doc%(), "draft"
    ///     LONGSTRING CLEAR doc%()
    ///     PRINT LLEN(doc%())  ' Prints 0
    #[command("LONGSTRING CLEAR long%()")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn clear_long(long: Array) -> Result<()> {
        resize_long(long, 0)
    }

    /// Sets the `length` of the long string `long%()`, without changing its bytes.
    ///
    ///     DIM doc%(100)
    ///     LONGSTRING APPEND doc%(), "Maximite"
    ///     LONGSTRING RESIZE doc%(), 3
    ///     LONGSTRING PRINT doc%()  ' Prints Max
    #[command("LONGSTRING RESIZE long%(), length")]
    fn resize_long(long: Array, length: i64) -> Result<()> {
        let string = LongString::new(long, 1)?;
        string.length.set(check_range(length, 0, string.storage.len() as i64)? as u64);
        Ok(())
    }

    /// Sets the long string `long%()` to the first `count` bytes of `text$`.
    #[command("LONGSTRING LOAD long%(), count, text$")]
    fn load_string(vm: &mut Vm, long: Array, count: Count, text: StringView) -> Result<()> {
        LongString::new(long, 1)?.write_at(vm, 0, text.substring(0, count.index()).0, "Integer")
    }

    /// Copies the long string `from%()` to `to%()`.
    #[command("LONGSTRING COPY to%(), from%()")]
    fn copy_long(vm: &mut Vm, to: Array, from: Array) -> Result<()> {
        copy_substring(vm, to, from, Ok)
    }

    /// Appends the long string `from%()` to the long string `to%()`.
    #[command("LONGSTRING CONCAT to%(), from%()")]
    fn append_long(vm: &mut Vm, to: Array, from: Array) -> Result<()> {
        let to = LongString::new(to, 1)?;
        to.write_at(vm, to.bytes().len(), LongString::new(from, 2)?.bytes(), "Destination")
    }

    /// Copies the first `count` bytes of the long string `from%()` to `to%()`.
    #[command("LONGSTRING LEFT to%(), from%(), count")]
    fn copy_left(vm: &mut Vm, to: Array, from: Array, count: Count) -> Result<()> {
        copy_substring(vm, to, from, |whole| Ok(whole.substring(0, count.index())))
    }

    /// Copies the last `count` bytes of the long string `from%()` to `to%()`.
    #[command("LONGSTRING RIGHT to%(), from%(), count")]
    fn copy_right(vm: &mut Vm, to: Array, from: Array, count: Count) -> Result<()> {
        copy_substring(vm, to, from, |whole| {
            Ok(whole.substring(whole.len().saturating_sub(count.index()), whole.len()))
        })
    }

    /// Copies `count` bytes of the long string `from%()`, by default all the rest, to `to%()`. They
    /// begin at position `start`, counted from 1.
    #[command("LONGSTRING MID to%(), from%(), start [, count]")]
    fn copy_middle(
        vm: &mut Vm,
        to: Array,
        from: Array,
        start: i64,
        count: Option<Count>,
    ) -> Result<()> {
        copy_substring(vm, to, from, |whole| {
            let start = check_range(start, 1, whole.len() as i64)? as usize;
            Ok(whole.substring(start - 1, count.map_or(whole.len(), IntInRange::index)))
        })
    }

    /// Removes the first `count` bytes of the long string `long%()`.
    #[command("LONGSTRING TRIM long%(), count")]
    fn trim_start(vm: &mut Vm, long: Array, count: i64) -> Result<()> {
        copy_substring(vm, long, long, |whole| {
            let count = if count == 0 { 0 } else { check_range(count, 1, whole.len() as i64)? };
            Ok(whole.substring(count as usize, whole.len()))
        })
    }

    /// Overwrites the long string `long%()` with `text$` from position `start`, counted from 1.
    #[command("LONGSTRING REPLACE long%(), text$, start")]
    fn overwrite_bytes(long: Array, text: StringView, start: i64) -> Result<()> {
        let string = LongString::new(long, 1)?;
        let start = check_range(start, 1, string.len() - text.len() as i64 + 1)? as usize;
        memory::copy(&string.storage[start - 1..], text.0);
        Ok(())
    }

    /// Replaces `count` bytes of the long string `long%()`, from position `start`, with `text$`, so
    /// its length can change. Without `count`, `text$` overwrites bytes up to the end.
    #[assignment("LMID(long%(), start [, count]) = text$")]
    #[availability(Firmware6)]
    fn splice_string(
        vm: &mut Vm,
        text: InlineString,
        long: Array,
        start: i64,
        count: Option<i64>,
    ) -> Result<()> {
        let string = LongString::new(long, 1)?;
        let old = string.bytes();
        let (start, count) = strings::check_selection(start, count, old.len())?;
        let text =
            if count.is_some() { &text[..] } else { &text[..text.len().min(old.len() - start)] };
        let tail = &old[start + count.unwrap_or(text.len())..];
        if start + text.len() + tail.len() > string.storage.len() {
            fail!("String too long");
        }
        string.write_at(vm, start + text.len(), tail, "Integer")?;
        memory::write(&string.storage[start..], text);
        Ok(())
    }

    /// Sets the byte of the long string `long%()` at `index`, counted from OPTION BASE, to `code`.
    /// The length does not change.
    #[command("LONGSTRING SETBYTE long%(), index, code")]
    fn set_byte(vm: &mut Vm, long: Array, index: i64, code: IntInRange<0, 255>) -> Result<()> {
        LongString::new(long, 1)?.get_byte_cell(vm, index).map(|byte| byte.set(code.0 as u8))
    }

    /// Converts the letters a to z in the long string `long%()` to upper case.
    #[command("LONGSTRING UCASE long%()")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn convert_to_upper_case(vm: &mut Vm, long: Array) -> Result<()> {
        convert_case(vm, long, u8::to_ascii_uppercase)
    }

    /// Converts the letters A to Z in the long string `long%()` to lower case.
    #[command("LONGSTRING LCASE long%()")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn convert_to_lower_case(vm: &mut Vm, long: Array) -> Result<()> {
        convert_case(vm, long, u8::to_ascii_lowercase)
    }

    /// Writes the long string `long%()` to file `number`, by default the console. A final `;` omits
    /// the line ending.
    #[command("LONGSTRING PRINT [[#]number,] long%() [;]")]
    fn print_long(vm: &mut Vm, arguments: Rest<Lazy>) -> Result<()> {
        let (arguments, ending) = match &arguments.0[..] {
            [others @ .., last] if &**last == ";" => (others, &b""[..]),
            whole => (whole, &b"\r\n"[..]),
        };
        let position = arguments.len() as u8;
        let (file, array) = match arguments {
            [array] => (0, array),
            [file, array] => (file.eval_integer(vm)?, array),
            _ => {
                return Err(BasicError::new("Syntax")
                    .with_hint("wrong number of arguments")
                    .into());
            }
        };
        let bytes = LongString::new(array.eval_variable(vm)?.to_array()?, position)?.to_vec();
        vm.charge(cost::PRINTED_BYTE, bytes.len());
        vm.write(file, &[&bytes, ending].concat())
    }

    /// Returns the length in bytes of the long string `long%()`.
    ///
    ///     DIM doc%(100)
    ///     LONGSTRING APPEND doc%(), SPACE$(200)
    ///     LONGSTRING APPEND doc%(), SPACE$(200)
    ///     PRINT LLEN(doc%())  ' Prints 400
    #[function("LLEN(long%())")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn get_length(long: Array) -> Result<i64> {
        Ok(LongString::new(long, 1)?.length.get() as i64)
    }

    /// Returns up to `count` bytes of the long string `long%()` from position `start`, counted from
    /// 1.
    ///
    ///     DIM doc%(100)
    ///     LONGSTRING APPEND doc%(), "Maximite"
    ///     PRINT LGETSTR$(doc%(), 5, 4)  ' Prints mite
    #[function("LGETSTR$(long%(), start, count)")]
    fn get_substring(long: Array, start: i64, count: i64) -> Result<StringView> {
        let string = LongString::new(long, 2)?;
        let start = check_range(start, 1, string.storage.len() as i64)? as usize;
        if !(1..=255).contains(&count) {
            fail!("Number out of bounds");
        }
        Ok(StringView(string.bytes()).substring(start - 1, count as usize))
    }

    /// Returns the byte of the long string `long%()` at `index`, counted from OPTION BASE.
    #[function("LGETBYTE(long%(), index)")]
    fn get_byte(vm: &mut Vm, long: Array, index: i64) -> Result<i64> {
        Ok(LongString::new(long, 2)?.get_byte_cell(vm, index)?.get().into())
    }

    /// Returns the position of `needle$` in the long string `long%()`, counted from 1 and searching
    /// from `start`, or 0 if it is absent. Given the variable `size`, `needle$` is a regular
    /// expression, and `size` receives the length of the match.
    #[function("LINSTR(long%(), needle$ [, start [, size]])")]
    fn find_substring(
        vm: &mut Vm,
        long: Array,
        needle: StringView,
        start: Option<i32>,
        size: Option<Slot>,
    ) -> Result<usize> {
        let bytes = LongString::new(long, 2)?.bytes();
        let Ok(start @ 1..) = usize::try_from(start.unwrap_or(1)) else { return Ok(0) };
        match size {
            None => Ok(search::find_literal(vm, bytes, needle, start)),
            Some(size) => search::find_pattern(vm, bytes, needle, start, size),
        }
    }

    /// Returns -1, 0 or 1 as the long string `first%()` sorts before, equal to or after
    /// `second%()`.
    #[function("LCOMPARE(first%(), second%())")]
    fn compare_long(vm: &mut Vm, first: Array, second: Array) -> Result<i64> {
        let (first, second) = (LongString::new(first, 1)?.bytes(), LongString::new(second, 1)?.bytes());
        let order = memory::compare(first, second);
        // Unequal strings are assumed to differ halfway.
        vm.charge_work(WorkUnit::Byte, first.len().min(second.len()) >> u32::from(order.is_ne()));
        Ok(order as i64)
    }

    /// Returns the number of bytes that it reads from file `number` into the long string `long%()`,
    /// which is at most `count`.
    #[function("LINPUT(long%(), [#]number, count)")]
    #[missing_arguments("Invalid syntax")]
    #[availability(Firmware6)]
    fn read_from_file(vm: &mut Vm, long: Array, number: i64, count: i64) -> Result<i64> {
        let string = LongString::new(long, 1)?;
        let bytes = files::read_bytes(
            vm,
            number,
            check_range(count, 0, string.storage.len() as i64)? as usize,
        )?;
        string.set(vm, bytes).map(|()| string.len())
    }

    /// Returns, as text, the value at `path$` in the JSON document in the long string `long%()`.
    /// The path is keys joined by dots, with subscripts from 0 in square brackets: `list[2].name`.
    /// A missing or null value is "". The last key matches in any letter case, and of equal keys the
    /// first counts.
    #[function("JSON$(long%(), path$)")]
    #[missing_arguments("Syntax")]
    fn get_json_value(vm: &mut Vm, long: Array, path: InlineString) -> Result<Vec<u8>> {
        let document = LongString::new(long, 1)?.to_vec();
        vm.charge_work(WorkUnit::Byte, document.len());
        Ok(vm.run_state().json.lookup(document, &path)?)
    }
);
