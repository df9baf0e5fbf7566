//! The firmware's collision rules, quirks included, because games are tuned to them.
//!
//! Only bounding rectangles count, and touching is enough. A test lists the contacts that are new
//! since the last one, so each is reported once.

use super::{Sprite, SpriteId, Sprites};
use crate::video::{Rect, Video};

const MAX_COLLISIONS: usize = 7;
/// An edge is listed as this plus its bit: 1 left, 2 top, 4 right, 8 bottom.
const EDGE_CODE: u8 = 0xF0;

/// Sprite numbers and edge codes. Entries that do not fit are lost.
#[derive(Clone, Copy, Default)]
struct CollisionList {
    entries: [u8; MAX_COLLISIONS],
    length: usize,
}

impl CollisionList {
    fn push(&mut self, entry: u8) {
        if let Some(slot) = self.entries.get_mut(self.length) {
            *slot = entry;
            self.length += 1;
        }
    }

    fn as_slice(&self) -> &[u8] {
        &self.entries[..self.length]
    }
}

/// The contacts of one sprite at the last collision test.
#[derive(Clone, Copy, Default)]
pub(super) struct Contacts {
    /// A bit for each sprite. A group test uses the sprite's own bit as its latch.
    pub sprites: u64,
    edges: u8,
    /// What the last test found to be new.
    list: CollisionList,
}

impl Contacts {
    pub fn clear(&mut self) {
        (self.sprites, self.edges) = (0, 0);
    }

    /// Sets the bit of `id` to `touching`, and returns whether the contact is new.
    fn update_contact(&mut self, id: SpriteId, touching: bool) -> bool {
        let bit = 1 << id.index();
        let is_new = touching && self.sprites & bit == 0;
        self.sprites = if touching { self.sprites | bit } else { self.sprites & !bit };
        is_new
    }

    fn update_edges(&mut self, area: Rect, page: Rect) {
        let (right, bottom) = (area.columns().end > page.width, area.rows().end > page.height);
        let before = std::mem::take(&mut self.edges);
        for (bit, crossed) in [(1, area.x < 0), (2, area.y < 0), (4, right), (8, bottom)] {
            self.edges |= if crossed { bit } else { 0 };
            if crossed && before & bit == 0 {
                self.list.push(EDGE_CODE | bit);
            }
        }
    }
}

/// The outcome of the last test.
#[derive(Default)]
pub(super) struct CollisionEvent {
    /// The sprite that moved, or 0 after a group test.
    cause: Option<u8>,
    /// The sprites that had new contacts in a group test.
    list: CollisionList,
    pending: bool,
}

fn intersects_or_touches(a: Rect, b: Rect) -> bool {
    a.x <= b.columns().end && b.x <= a.columns().end && a.y <= b.rows().end && b.y <= a.rows().end
}

impl Sprite {
    /// `SPRITE(T, n)`: bit k - 1 is set while it touches sprite k.
    pub fn contact_bits(&self) -> u64 {
        self.contacts.sprites
    }

    /// `SPRITE(E, n)`.
    pub fn edge_bits(&self) -> u8 {
        self.contacts.edges
    }

    /// `SPRITE(C, n)`.
    pub fn collisions(&self) -> &[u8] {
        self.contacts.list.as_slice()
    }

    fn area_and_layer(&self) -> Option<(Rect, u8)> {
        Some((self.area()?, self.placement?.layer))
    }
}

impl Sprites {
    /// `SPRITE(S)`.
    pub fn last_cause(&self) -> Option<u8> {
        self.event.cause
    }

    /// `SPRITE(C, 0)`.
    pub fn group_collisions(&self) -> &[u8] {
        self.event.list.as_slice()
    }

    fn ids(&self) -> impl Iterator<Item = SpriteId> + use<> {
        (1..=self.buffers.len() as u8).map(SpriteId)
    }

    fn get_area_and_layer(&self, id: SpriteId) -> Option<(Rect, u8)> {
        self.get(id)?.area_and_layer()
    }

    /// The test after one sprite has been shown.
    pub(super) fn detect_collisions(&mut self, id: SpriteId, page: Rect) {
        self.event = CollisionEvent::default();
        let Some((area, layer)) = self.get_area_and_layer(id) else { return };
        let mut contacts =
            Contacts { list: CollisionList::default(), ..self.expect_mut(id).contacts };
        for other in self.ids().filter(|other| *other != id) {
            match self.get_area_and_layer(other) {
                None => _ = contacts.update_contact(other, false),
                Some((other_area, other_layer)) => {
                    if layer == 0 || other_layer == 0 || other_layer == layer {
                        let touching = intersects_or_touches(area, other_area);
                        self.expect_mut(other).contacts.update_contact(id, touching);
                        if contacts.update_contact(other, touching) {
                            contacts.list.push(other.0);
                        }
                    }
                }
            }
        }
        contacts.update_edges(area, page);
        self.expect_mut(id).contacts = contacts;
        if contacts.list.length > 0 {
            (self.event.cause, self.event.pending) = (Some(id.0), true);
        }
    }

    /// The test after an operation on all the sprites.
    pub(super) fn detect_all_collisions(&mut self, page: Rect) {
        self.event = CollisionEvent::default();
        let shown: Vec<_> =
            self.ids().filter_map(|id| Some((id, self.get_area_and_layer(id)?))).collect();
        for &(id, (area, layer)) in &shown {
            let contacts = &mut self.expect_mut(id).contacts;
            contacts.list = CollisionList::default();
            for &(other, (other_area, other_layer)) in &shown {
                let is_candidate = other != id && (other_layer == layer || other_layer == 0);
                if is_candidate
                    && contacts.update_contact(id, intersects_or_touches(area, other_area))
                {
                    contacts.list.push(other.0);
                }
            }
            contacts.update_edges(area, page);
            if contacts.list.length > 0 {
                self.event.list.push(id.0);
                (self.event.cause, self.event.pending) = (Some(0), true);
            }
        }
    }
}

impl Video {
    /// Whether the last collision test raised an event that has not been taken yet.
    #[inline]
    pub fn take_collision(&mut self) -> bool {
        std::mem::take(&mut self.sprites.event.pending)
    }
}
