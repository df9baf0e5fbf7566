//! Shared mutable memory, seen as bytes or as 64-bit words.
//!
//! A BASIC variable, a parameter that aliases it and a POKE all access the same bytes, so memory is
//! exposed as slices of `Cell`. It is reused but never deallocated, which makes those slices
//! `'static`: a stale one reads unrelated data, as on the board, but is memory-safe.
//!
//! This is the machine's only `unsafe`. It changes the element type of a slice of cells, and moves
//! runs of them with `memmove`, which safe code can only do a cell at a time.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::cmp::Ordering;
use std::{ptr, slice};

pub type Bytes = &'static [Cell<u8>];
pub type Words = &'static [Cell<u64>];

const _: () = assert!(cfg!(target_endian = "little"), "PEEK relies on the board's byte order");

/// Allocates `count` zeroed words that are never freed. The host commits each page on first access.
pub fn leak_words(count: usize) -> Words {
    Cell::from_mut(vec![0_u64; count].leak()).as_slice_of_cells()
}

#[inline]
pub fn as_bytes(words: Words) -> Bytes {
    // SAFETY: the same memory, and both types are plain integers in cells.
    unsafe { slice::from_raw_parts(words.as_ptr().cast(), size_of_val(words)) }
}

/// The aligned whole words within `bytes`.
#[inline]
pub fn as_words(bytes: Bytes) -> Words {
    // SAFETY: any eight bytes are a valid `u64`, and both types are in cells.
    unsafe { bytes.align_to().1 }
}

/// Copies all of `from` to the start of `to`. They may overlap.
#[inline]
pub fn copy(to: &[Cell<u8>], from: &[Cell<u8>]) {
    let to = &to[..from.len()];
    // Most strings are so short that the call to `memmove` would dominate.
    match from.len() {
        0 => {}
        length @ 1..4 => {
            let indexes = [0, length / 2, length - 1];
            let bytes = indexes.map(|index| from[index].get());
            indexes.into_iter().zip(bytes).for_each(|(index, byte)| to[index].set(byte));
        }
        4..8 => copy_ends::<4>(to, from),
        8..=16 => copy_ends::<8>(to, from),
        // SAFETY: the lengths are equal, and cells may be written through a shared reference.
        length => unsafe { ptr::copy(from.as_ptr(), to.as_ptr().cast_mut(), length) },
    }
}

/// Copies the first and the last `N` bytes of `from` to `to`, which has the same length.
#[inline(always)]
fn copy_ends<const N: usize>(to: &[Cell<u8>], from: &[Cell<u8>]) {
    let last_start = from.len() - N;
    let [first, last] = [&from[..N], &from[last_start..]].map(|end| {
        // SAFETY: `end` has `N` bytes, and an array of bytes needs no alignment.
        unsafe { end.as_ptr().cast::<[u8; N]>().read() }
    });
    write(to, &first);
    write(&to[last_start..], &last);
}

/// Copies all of `from` to the start of `to`.
#[inline]
pub fn write(to: &[Cell<u8>], from: &[u8]) {
    let to = &to[..from.len()];
    // SAFETY: as in `copy`.
    unsafe { ptr::copy(from.as_ptr(), to.as_ptr().cast_mut().cast(), from.len()) }
}

/// Copies all of `from` to the start of `to`.
#[inline]
pub fn read(to: &mut [u8], from: &[Cell<u8>]) {
    copy(Cell::from_mut(to).as_slice_of_cells(), from);
}

#[inline]
pub fn fill(to: &[Cell<u8>], byte: u8) {
    to.iter().for_each(|cell| cell.set(byte));
}

/// Orders by unsigned byte, then by length.
#[inline]
pub fn compare(left: &[Cell<u8>], right: &[Cell<u8>]) -> Ordering {
    match (left.first(), right.first()) {
        (Some(a), Some(b)) if a != b => a.cmp(b),
        // SAFETY: nothing is written during the comparison.
        _ => unsafe { as_plain(left).cmp(as_plain(right)) },
    }
}

/// Returns the index of the first occurrence of `needle` in `haystack`.
#[inline]
pub fn find(haystack: &[Cell<u8>], needle: &[Cell<u8>]) -> Option<usize> {
    // SAFETY: nothing is written during the search.
    let (haystack, needle) = unsafe { (as_plain(haystack), as_plain(needle)) };
    match needle {
        // On a short string, building the `memmem` searcher costs more than this scan.
        [first, ..] if haystack.len() < 256 => memchr::memchr_iter(*first, haystack)
            .find(|&index| haystack[index..].starts_with(needle)),
        _ => memchr::memmem::find(haystack, needle),
    }
}

/// # Safety
///
/// No cell may be written while the result is in use. Cells are not shared between threads.
#[inline]
unsafe fn as_plain(cells: &[Cell<u8>]) -> &[u8] {
    // SAFETY: a cell is laid out as its contents.
    unsafe { slice::from_raw_parts(cells.as_ptr().cast(), cells.len()) }
}
