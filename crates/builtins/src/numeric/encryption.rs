//! MATH AES128 and LONGSTRING AES128.

use rand_xoshiro::rand_core::Rng;

use super::SECTION;
use super::bytes::{read_bytes, store_bytes};
use crate::algorithms::cipher::{self, Block, Mode};
use crate::longstring::LongString;
use crate::prelude::*;

fn read_block(vm: &mut Vm, argument: &Lazy, role: &str) -> Result<Block> {
    let Ok(block) = read_bytes(vm, argument, None)?.try_into() else {
        fail!("{role} must be 16 elements long")
    };
    Ok(block)
}

#[derive(Clone, Copy)]
enum Direction {
    Encrypt,
    Decrypt,
}

/// How the input and output of a cipher are stored.
#[derive(Clone, Copy)]
enum Storage {
    Elements,
    LongStrings,
}

fn run_aes(
    vm: &mut Vm,
    (storage, direction, mode): (Storage, Direction, Mode),
    arguments: &[Lazy],
) -> Result<()> {
    let takes_vector = matches!(direction, Direction::Encrypt) && !matches!(mode, Mode::Ecb);
    let ([key, from, to], vector) = match arguments.split_first_chunk() {
        Some((first, others)) if others.len() <= takes_vector.into() => (first, others.first()),
        _ => return Err(BasicError::new("Syntax").with_hint("wrong number of arguments").into()),
    };
    let key = read_block(vm, key, "Key")?;
    let message = match storage {
        Storage::Elements => read_bytes(vm, from, None)?,
        Storage::LongStrings => LongString::new(from.eval_variable(vm)?.to_array()?, 2)?.to_vec(),
    };
    vm.charge_work(WorkUnit::Step, message.len());
    let result = match (direction, vector) {
        (Direction::Decrypt, _) => cipher::decrypt(mode, &key, message)?,
        (Direction::Encrypt, Some(vector)) => {
            cipher::encrypt(mode, &key, &read_block(vm, vector, "Initialisation vector")?, message)?
        }
        (Direction::Encrypt, None) => cipher::encrypt(
            mode,
            &key,
            &std::array::from_fn(|_| vm.random.next_u32() as u8),
            message,
        )?,
    };
    match storage {
        Storage::Elements => store_bytes(to.eval_variable(vm)?, &result).map(drop),
        Storage::LongStrings => {
            LongString::new(to.eval_variable(vm)?.to_array()?, 3)?.set(vm, result)
        }
    }
}

/// Declares one builtin for each combination of storage, direction and mode.
macro_rules! cipher_builtins {
    ($($(#[doc = $doc:literal])+ $syntax:literal $name:ident: $storage:ident $direction:ident $mode:ident;)*) => {
        builtins!(
            $(
                $(#[doc = $doc])+
                #[command($syntax)]
                fn $name(vm: &mut Vm, arguments: Rest<Lazy>) -> Result<()> {
                    run_aes(vm, (Storage::$storage, Direction::$direction, Mode::$mode), &arguments.0)
                }
            )*
        );
    };
}

cipher_builtins! {
    /// Encrypts `from` into `to` with AES-128 in ECB mode. The input is a multiple of 16 bytes, and
    /// `key` is 16 bytes. Each argument is a string, or an array with a byte in each element.
    "MATH AES128 ENCRYPT ECB key, from, to" encrypt_ecb: Elements Encrypt Ecb;
    /// Encrypts `from` into `to` with AES-128 in CBC mode. The input is a multiple of 16 bytes, and
    /// `key` is 16 bytes. Each argument is a string, or an array with a byte in each element. The
    /// output starts with the 16-byte initialisation `vector`, which by default comes from RND's
    /// generator.
    "MATH AES128 ENCRYPT CBC key, from, to [, vector]" encrypt_cbc: Elements Encrypt Cbc;
    /// Encrypts `from` into `to` with AES-128 in CTR mode. The input is a multiple of 16 bytes, and
    /// `key` is 16 bytes. Each argument is a string, or an array with a byte in each element. The
    /// output starts with the 16-byte initialisation `vector`, which by default comes from RND's
    /// generator.
    "MATH AES128 ENCRYPT CTR key, from, to [, vector]" encrypt_ctr: Elements Encrypt Ctr;
    /// Decrypts `from` into `to` with AES-128 in ECB mode. The input is a multiple of 16 bytes, and
    /// `key` is 16 bytes. Each argument is a string, or an array with a byte in each element.
    "MATH AES128 DECRYPT ECB key, from, to" decrypt_ecb: Elements Decrypt Ecb;
    /// Decrypts `from` into `to` with AES-128 in CBC mode. The input is a multiple of 16 bytes, and
    /// `key` is 16 bytes. Each argument is a string, or an array with a byte in each element. The
    /// input starts with the 16-byte initialisation vector.
    "MATH AES128 DECRYPT CBC key, from, to" decrypt_cbc: Elements Decrypt Cbc;
    /// Decrypts `from` into `to` with AES-128 in CTR mode. The input is a multiple of 16 bytes, and
    /// `key` is 16 bytes. Each argument is a string, or an array with a byte in each element. The
    /// input starts with the 16-byte initialisation vector.
    "MATH AES128 DECRYPT CTR key, from, to" decrypt_ctr: Elements Decrypt Ctr;
    /// Encrypts the long string `from%()` into `to%()` with AES-128 in ECB mode. The input is a
    /// multiple of 16 bytes, and `key` is 16 bytes. `key` is a string, or an array with a byte in
    /// each element.
    "LONGSTRING AES128 ENCRYPT ECB key, from%(), to%()" encrypt_long_ecb: LongStrings Encrypt Ecb;
    /// Encrypts the long string `from%()` into `to%()` with AES-128 in CBC mode. The input is a
    /// multiple of 16 bytes, and `key` is 16 bytes. `key` is a string, or an array with a byte in
    /// each element. The output starts with the 16-byte initialisation `vector`, which by default
    /// comes from RND's generator.
    "LONGSTRING AES128 ENCRYPT CBC key, from%(), to%() [, vector]" encrypt_long_cbc: LongStrings Encrypt Cbc;
    /// Encrypts the long string `from%()` into `to%()` with AES-128 in CTR mode. The input is a
    /// multiple of 16 bytes, and `key` is 16 bytes. `key` is a string, or an array with a byte in
    /// each element. The output starts with the 16-byte initialisation `vector`, which by default
    /// comes from RND's generator.
    "LONGSTRING AES128 ENCRYPT CTR key, from%(), to%() [, vector]" encrypt_long_ctr: LongStrings Encrypt Ctr;
    /// Decrypts the long string `from%()` into `to%()` with AES-128 in ECB mode. The input is a
    /// multiple of 16 bytes, and `key` is 16 bytes. `key` is a string, or an array with a byte in
    /// each element.
    "LONGSTRING AES128 DECRYPT ECB key, from%(), to%()" decrypt_long_ecb: LongStrings Decrypt Ecb;
    /// Decrypts the long string `from%()` into `to%()` with AES-128 in CBC mode. The input is a
    /// multiple of 16 bytes, and `key` is 16 bytes. `key` is a string, or an array with a byte in
    /// each element. The input starts with the 16-byte initialisation vector.
    "LONGSTRING AES128 DECRYPT CBC key, from%(), to%()" decrypt_long_cbc: LongStrings Decrypt Cbc;
    /// Decrypts the long string `from%()` into `to%()` with AES-128 in CTR mode. The input is a
    /// multiple of 16 bytes, and `key` is 16 bytes. `key` is a string, or an array with a byte in
    /// each element. The input starts with the 16-byte initialisation vector.
    "LONGSTRING AES128 DECRYPT CTR key, from%(), to%()" decrypt_long_ctr: LongStrings Decrypt Ctr;
}
