//! AES-128 in the firmware's three modes. A CBC or CTR message starts with its initialisation
//! vector.

use aes::Aes128;
use aes::cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, KeyInit,
    KeyIvInit, StreamCipher,
};
use mmbasic_cmm2::{BasicError, Result};

pub type Block = [u8; 16];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Ecb,
    Cbc,
    Ctr,
}

pub fn encrypt(mode: Mode, key: &Block, vector: &Block, mut message: Vec<u8>) -> Result<Vec<u8>> {
    let blocks = split_blocks(&mut message)?;
    match mode {
        Mode::Ecb => {
            Aes128::new(key.into()).encrypt_blocks(blocks);
            return Ok(message);
        }
        Mode::Cbc => {
            cbc::Encryptor::<Aes128>::new(key.into(), vector.into()).encrypt_blocks(blocks)
        }
        Mode::Ctr => apply_counter(key, vector, &mut message),
    }
    Ok([vector, &message[..]].concat())
}

pub fn decrypt(mode: Mode, key: &Block, mut message: Vec<u8>) -> Result<Vec<u8>> {
    let blocks = split_blocks(&mut message)?;
    if mode == Mode::Ecb {
        Aes128::new(key.into()).decrypt_blocks(blocks);
        return Ok(message);
    }
    let (&mut vector, rest) = blocks.split_first_mut().ok_or_else(make_length_error)?;
    if mode == Mode::Ctr {
        apply_counter(key, &vector.0, Array::slice_as_flattened_mut(rest));
    } else {
        cbc::Decryptor::<Aes128>::new(key.into(), &vector).decrypt_blocks(rest);
    }
    Ok(message.split_off(size_of::<Block>()))
}

fn apply_counter(key: &Block, vector: &Block, message: &mut [u8]) {
    ctr::Ctr128BE::<Aes128>::new(key.into(), vector.into()).apply_keystream(message);
}

fn split_blocks(message: &mut [u8]) -> Result<&mut [aes::Block]> {
    let (blocks, rest) = Array::slice_as_chunks_mut(message);
    if rest.is_empty() { Ok(blocks) } else { Err(make_length_error()) }
}

fn make_length_error() -> BasicError {
    BasicError::new("input must be multiple of 16 elements long")
}
