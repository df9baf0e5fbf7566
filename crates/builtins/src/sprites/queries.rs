//! The SPRITE function, which reports the state and collisions of sprites.

use mmbasic_cmm2::video::{Sprite, SpriteId, SpritePlacement};

use crate::prelude::*;

const SECTION: &str = "BLIT and sprites";

/// The x and y that are reported for a sprite that is not shown.
const HIDDEN_COORDINATE: i32 = 10_000;

/// Buffer 0 is valid in a query, and is always empty.
type BufferNumber = IntInRange<0, 64>;

fn find_sprite(vm: &Vm, number: BufferNumber) -> Option<&Sprite> {
    vm.machine.video.sprites().get(SpriteId::new(number.0).ok()?)
}

fn find_shown_sprite(vm: &Vm, number: BufferNumber) -> Option<&Sprite> {
    vm.machine.video.sprites().get_shown(SpriteId::new(number.0).ok()?)
}

fn find_placement(vm: &Vm, number: BufferNumber) -> Option<SpritePlacement> {
    find_shown_sprite(vm, number)?.placement()
}

/// Returns the vector from the centre of sprite `from` to that of `to`, if both are shown.
fn compute_centre_offset(vm: &Vm, from: BufferNumber, to: BufferNumber) -> Option<(f64, f64)> {
    let centre = |number| {
        let area = find_shown_sprite(vm, number)?.area()?;
        Some((f64::from(area.x + area.width / 2), f64::from(area.y + area.height / 2)))
    };
    let (from, to) = (centre(from)?, centre(to)?);
    Some((to.0 - from.0, to.1 - from.1))
}

builtins!(
    /// Returns the width in pixels of sprite `buffer`, or -1 if it is empty.
    ///
    ///     SPRITE READ 1, 0, 0, 24, 16
    ///     PRINT SPRITE(W, 1)  ' Prints 24
    #[function("SPRITE(W, buffer)")]
    fn get_width(vm: &mut Vm, buffer: BufferNumber) -> i32 {
        find_sprite(vm, buffer).map_or(-1, |sprite| sprite.image().width)
    }

    /// Returns the height in pixels of sprite `buffer`, or -1 if it is empty.
    ///
    ///     SPRITE READ 1, 0, 0, 24, 16
    ///     PRINT SPRITE(H, 1)  ' Prints 16
    #[function("SPRITE(H, buffer)")]
    fn get_height(vm: &mut Vm, buffer: BufferNumber) -> i32 {
        find_sprite(vm, buffer).map_or(-1, |sprite| sprite.image().height)
    }

    /// Returns the x coordinate of sprite `buffer`, or 10000 if it is not shown.
    #[function("SPRITE(X, buffer)")]
    fn get_x(vm: &mut Vm, buffer: BufferNumber) -> i32 {
        find_placement(vm, buffer).map_or(HIDDEN_COORDINATE, |placement| placement.x)
    }

    /// Returns the y coordinate of sprite `buffer`, or 10000 if it is not shown.
    #[function("SPRITE(Y, buffer)")]
    fn get_y(vm: &mut Vm, buffer: BufferNumber) -> i32 {
        find_placement(vm, buffer).map_or(HIDDEN_COORDINATE, |placement| placement.y)
    }

    /// Returns the layer of sprite `buffer`, or -1 if it is not shown.
    #[function("SPRITE(L, buffer)")]
    fn get_layer(vm: &mut Vm, buffer: BufferNumber) -> i32 {
        find_placement(vm, buffer).map_or(-1, |placement| placement.layer.into())
    }

    /// Returns the number of new collisions, at most 7, that the last test of sprite `buffer`
    /// found, or -1 for none. With `index`, from 1, it returns one of them: a sprite's number, or
    /// &HF1, &HF2, &HF4 or &HF8 for the left, top, right or bottom edge. Buffer 0 lists the sprites
    /// that collided in a test of them all. For a sprite that is not shown the result is 0 or -1.
    #[function("SPRITE(C, buffer [, index])")]
    fn get_collision(vm: &mut Vm, buffer: BufferNumber, index: Option<i64>) -> Result<i64> {
        let list = match buffer.0 {
            0 => vm.machine.video.sprites().group_collisions(),
            _ => find_sprite(vm, buffer).map_or(&[][..], Sprite::collisions),
        };
        Ok(match index {
            _ if list.is_empty() => -1,
            _ if buffer.0 != 0 && find_shown_sprite(vm, buffer).is_none() => 0,
            Some(index) => list[check_range(index, 1, list.len() as i64)? as usize - 1].into(),
            None => list.len() as i64,
        })
    }

    /// Returns a bit mask of the sprites that sprite `buffer` touches, with sprite 1 in bit 0.
    #[function("SPRITE(T, buffer)")]
    fn get_contact_mask(vm: &mut Vm, buffer: BufferNumber) -> i64 {
        find_shown_sprite(vm, buffer).map_or(0, Sprite::contact_bits) as i64
    }

    /// Returns the edges of the page that sprite `buffer` crosses, as the sum of 1 left, 2 top, 4
    /// right and 8 bottom.
    #[function("SPRITE(E, buffer)")]
    fn get_edge_mask(vm: &mut Vm, buffer: BufferNumber) -> i64 {
        find_shown_sprite(vm, buffer).map_or(0, Sprite::edge_bits).into()
    }

    /// Returns the distance between the centres of sprites `from` and `to`, or -1 unless both are
    /// shown.
    #[function("SPRITE(D, from, to)")]
    fn compute_distance(vm: &mut Vm, from: BufferNumber, to: BufferNumber) -> f64 {
        compute_centre_offset(vm, from, to)
            .map_or(-1.0, |(right, down)| (right * right + down * down).sqrt())
    }

    /// Returns the bearing from sprite `from` to sprite `to`, in radians clockwise from up, or -1
    /// unless both are shown.
    #[function("SPRITE(V, from, to)")]
    fn compute_bearing(vm: &mut Vm, from: BufferNumber, to: BufferNumber) -> f64 {
        compute_centre_offset(vm, from, to).map_or(-1.0, |(right, down)| {
            libm::atan2(right, -down).rem_euclid(std::f64::consts::TAU)
        })
    }

    /// Returns the sprite whose move caused the last collision, 0 after a test of all sprites, or
    /// -1 for none.
    #[function("SPRITE(S [, ignored])")]
    fn get_collision_cause(vm: &mut Vm, _ignored: Option<KeywordArgument>) -> i64 {
        vm.machine.video.sprites().last_cause().map_or(-1, i64::from)
    }

    /// Returns the number of sprites that are shown, in total or on `layer`.
    #[function("SPRITE(N [, layer])")]
    fn count_shown(vm: &mut Vm, layer: Option<IntInRange<0, 10>>) -> usize {
        vm.machine.video.sprites().count_shown(layer.map(|layer| layer.0 as u8))
    }

    /// Returns the address of the pixels of sprite `buffer`, or 0 if it is empty.
    #[function("SPRITE(A, buffer)")]
    fn get_pixel_address(vm: &mut Vm, buffer: BufferNumber) -> u32 {
        find_sprite(vm, buffer).map_or(0, |sprite| sprite.image().address)
    }
);
