//! SORT, and the stable sort by key that STRUCT SORT shares.

use std::cmp::Ordering;

use mmbasic_cmm2::memory;

use super::numeric::NumericArray;
use super::prelude::*;

const SECTION: &str = "Arrays";

const DESCENDING: i64 = 1;
const IGNORE_CASE: i64 = 2;
const EMPTY_LAST: i64 = 4;

fn compare_strings(a: StringView, b: StringView, flags: i64) -> Ordering {
    let upper = |text: StringView| text.bytes().map(|byte| byte.to_ascii_uppercase());
    let order =
        if flags & IGNORE_CASE == 0 { memory::compare(a.0, b.0) } else { upper(a).cmp(upper(b)) };
    let order = if flags & DESCENDING == 0 { order } else { order.reverse() };
    let is_empty = |text: StringView| flags & EMPTY_LAST != 0 && text.is_empty();
    is_empty(a).cmp(&is_empty(b)).then(order)
}

/// Returns an integer that has the same ordering as the number in `key`.
fn make_sort_key(key: Slot) -> i64 {
    match key {
        Slot::Integer(cell) => cell.get() as i64,
        Slot::Float(cell) => match cell.get() as i64 {
            negative @ ..0 => -(negative & i64::MAX),
            positive => positive,
        },
        Slot::String(_) | Slot::Structure(..) => 0,
    }
}

/// Sorts the contiguous `items` by `keys`, one for each. Returns the original index of each item.
pub(super) fn sort_by_keys(
    items: memory::Bytes,
    keys: impl ExactSizeIterator<Item = Slot>,
    flags: i64,
) -> Vec<usize> {
    let (count, mut keys) = (keys.len(), keys.peekable());
    let source_indices: Vec<usize> = if let Some(Slot::String(_)) = keys.peek() {
        let text = |key| if let Slot::String(slot) = key { slot.get() } else { StringView::EMPTY };
        let mut sorted: Vec<_> = keys.map(text).zip(0..).collect();
        sorted.sort_by(|a, b| compare_strings(a.0, b.0, flags));
        sorted.into_iter().map(|(_, source_index)| source_index).collect()
    } else {
        let inversion_mask = -(flags & DESCENDING);
        let mut sorted: Vec<_> =
            keys.map(|key| make_sort_key(key) ^ inversion_mask).zip(0..).collect();
        sorted.sort_unstable();
        sorted.into_iter().map(|(_, source_index)| source_index).collect()
    };

    let (size, mut original) = (items.len() / count.max(1), vec![0; items.len()]);
    memory::read(&mut original, items);
    for (position, source_index) in source_indices.iter().enumerate() {
        memory::write(&items[position * size..], &original[source_index * size..][..size]);
    }
    source_indices
}

/// Charges for the firmware's bubble sort of the elements of `array` from `start`, which are now
/// sorted and came from `source_indices`. It makes a pass for each step that an element moves
/// towards the start.
fn charge_bubble_sort(
    vm: &mut Vm,
    array: Array,
    start: usize,
    source_indices: &[usize],
    flags: i64,
) {
    let count = source_indices.len();
    let moves =
        || source_indices.iter().enumerate().map(|(index, from)| from.saturating_sub(index));
    let pass_count = moves().max().unwrap_or(0) + 1;
    let get_text = |index| match array.slot(start + index) {
        Slot::String(slot) => slot.get(),
        _ => StringView::EMPTY,
    };
    match array.value_type {
        ValueType::String => {
            // Every comparison reads the common prefix, and every swap copies both strings.
            let pairs = get_text(0).bytes().zip(get_text(count - 1).bytes());
            let compared_length = pairs.take_while(|(a, b)| a == b).count() + 2;
            let case_factor = if flags & IGNORE_CASE == 0 { 2 } else { 4 };
            let swapped_length: usize = moves()
                .enumerate()
                .map(|(index, steps)| steps.saturating_mul(get_text(index).len()))
                .fold(0, usize::saturating_add);
            let compared = (pass_count * compared_length * case_factor).saturating_mul(count);
            vm.charge_work(
                WorkUnit::Byte,
                compared.saturating_add(swapped_length.saturating_mul(3)),
            );
        }
        value_type => {
            let unit =
                if value_type == ValueType::Float { WorkUnit::Element } else { WorkUnit::Step };
            vm.charge_work(unit, pass_count.saturating_mul(count - pass_count / 2));
        }
    }
}

builtins!(
    /// Sorts the one-dimensional `array()`, or `count` of its elements from subscript `start`. The
    /// sort is stable. `index%()` receives the original subscript of each element. `flags` is the
    /// sum of 1 for descending order, 2 to ignore letter case, and 4 to put empty strings last.
    ///
    ///     DIM a(2) = (30, 10, 20)
    ///     SORT a()
    ///     PRINT a(0); a(1); a(2)  ' Prints 10 20 30
    #[command("SORT array() [, index%()] [, flags] [, start] [, count]")]
    #[missing_arguments("Variable name")]
    fn sort_array(
        vm: &mut Vm,
        array: Array,
        index: Option<Array>,
        flags: Option<IntInRange<0, 7>>,
        start: Option<i64>,
        count: Option<i64>,
    ) -> Result<()> {
        if array.rank() != 1 || matches!(array.value_type, ValueType::Structure(_)) {
            fail!("Invalid variable");
        }
        let index = index
            .map(|index| NumericArray::integers(index, 2)?.check_length(array.len()))
            .transpose()?;
        let (base, length) = (i64::from(array.base), array.len() as i64);
        let start = check_range(start.unwrap_or(base), base, base + length - 1)? - base;
        let count = check_range(count.unwrap_or(length - start), 1, length - start)? as usize;
        let (start, stride) = (start as usize, array.stride as usize);

        let items = &array.bytes[start * stride..][..count * stride];
        let keys = (start..start + count).map(|position| array.slot(position));
        let flags = flags.map_or(0, |flags| flags.0);
        let source_indices = sort_by_keys(items, keys, flags);
        charge_bubble_sort(vm, array, start, &source_indices, flags);
        if let Some(index) = index {
            let sorted = source_indices.into_iter().map(|source_index| start + source_index);
            let all = (0..start).chain(sorted).chain(start + count..array.len());
            index
                .words
                .iter()
                .zip(all)
                .for_each(|(cell, source_index)| cell.set(source_index as u64 + base as u64));
        }
        Ok(())
    }
);
