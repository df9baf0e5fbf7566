//! Decodes terminal input to the keyboard's key codes.
//!
//! CR LF, LF and CR each count as one Enter, and VT100 sequences become their keys.

use super::key::Key;
use super::queue::ByteQueue;
use crate::Time;

const ESCAPE: u8 = 27;
/// An Esc that nothing follows within this time is the Esc key.
const SEQUENCE_TIMEOUT: Time = Time::from_millis(30);

/// What follows the Esc.
#[rustfmt::skip]
const SEQUENCES: &[(&[u8], Key)] = &[
    (b"[A", Key::Up), (b"[B", Key::Down), (b"[C", Key::Right), (b"[D", Key::Left),
    (b"OA", Key::Up), (b"OB", Key::Down), (b"OC", Key::Right), (b"OD", Key::Left),
    (b"[H", Key::Home), (b"OH", Key::Home), (b"[1~", Key::Home),
    (b"[F", Key::End), (b"OF", Key::End), (b"[4~", Key::End),
    (b"[2~", Key::Insert), (b"[3~", Key::Delete), (b"[5~", Key::PageUp), (b"[6~", Key::PageDown),
    (b"OP", Key::Function(1)), (b"OQ", Key::Function(2)),
    (b"OR", Key::Function(3)), (b"OS", Key::Function(4)),
    (b"[11~", Key::Function(1)), (b"[12~", Key::Function(2)), (b"[13~", Key::Function(3)),
    (b"[14~", Key::Function(4)), (b"[15~", Key::Function(5)), (b"[17~", Key::Function(6)),
    (b"[18~", Key::Function(7)), (b"[19~", Key::Function(8)), (b"[20~", Key::Function(9)),
    (b"[21~", Key::Function(10)), (b"[23~", Key::Function(11)), (b"[24~", Key::Function(12)),
];

#[derive(Debug, Default)]
pub(super) struct SerialDecoder {
    after_cr: bool,
    /// Set from an Esc until its sequence is complete.
    deadline: Option<Time>,
    sequence: Vec<u8>,
}

impl SerialDecoder {
    pub fn receive(&mut self, byte: u8, now: Time, queue: &mut ByteQueue) {
        let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        if self.deadline.is_some() && self.continue_sequence(byte, queue) {
            return;
        }
        match byte {
            ESCAPE => self.deadline = Some(now + SEQUENCE_TIMEOUT),
            b'\n' if after_cr => {}
            b'\r' | b'\n' => queue.push_enter(),
            _ => queue.push(byte),
        }
    }

    pub fn advance(&mut self, now: Time, queue: &mut ByteQueue) {
        if self.deadline.is_some_and(|deadline| deadline <= now) {
            self.flush_sequence(queue);
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        self.deadline
    }

    /// Returns whether `byte` continues the escape sequence.
    fn continue_sequence(&mut self, byte: u8, queue: &mut ByteQueue) -> bool {
        self.sequence.push(byte);
        let Some((text, key)) = SEQUENCES.iter().find(|(text, _)| text.starts_with(&self.sequence))
        else {
            self.sequence.pop();
            self.flush_sequence(queue);
            return false;
        };
        if let Some(code) = key.code(0).filter(|_| text.len() == self.sequence.len()) {
            queue.push(code);
            self.sequence.clear();
            self.deadline = None;
        }
        true
    }

    /// Queues the bytes of an incomplete or unknown sequence unchanged.
    fn flush_sequence(&mut self, queue: &mut ByteQueue) {
        self.deadline = None;
        queue.push(ESCAPE);
        self.sequence.drain(..).for_each(|byte| queue.push(byte));
    }
}
