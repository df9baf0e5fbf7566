//! The firmware's loudness curve.

/// Where a wave at full volume peaks, as a fraction of full scale.
pub(super) const WAVE_PEAK: f32 = 0.93;

/// The gain for a volume from 0 to 100.
pub(super) fn volume_to_gain(volume: u8) -> f32 {
    let volume = f32::from(volume);
    (0.136 * volume * volume + 6.4 * volume) / 2000.0
}

/// The gain for a PLAY SOUND volume from 0 to 25: four voices add up without clipping.
pub(super) fn voice_volume_to_gain(volume: u8) -> f32 {
    volume_to_gain((u16::from(volume) * 41 / 25) as u8)
}
