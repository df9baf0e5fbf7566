//! Gamepads through evdev, which needs no system library.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use mmbasic_cmm2::input::PadState;

use super::layout::{AxisReading, Layout};
use evdev::{AbsInfo, Device, KeyCode as Code};

const RESCAN_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Driver {
    device: Option<Device>,
    scanned_at: Option<Instant>,
}

impl Driver {
    /// Returns the pad's state, or `None` while there is no pad.
    pub fn read_state(&mut self) -> Option<PadState> {
        let is_scan_due = self.scanned_at.is_none_or(|time| time.elapsed() > RESCAN_INTERVAL);
        if self.device.is_none() && is_scan_due {
            self.scanned_at = Some(Instant::now());
            self.device = find_pad();
        }
        let state = query_state(self.device.as_ref()?).ok();
        if state.is_none() {
            self.device = None;
        }
        state
    }
}

/// Asks sysfs which devices are joysticks, since opening every input device takes tens of milliseconds.
fn find_pad() -> Option<Device> {
    let children = |directory: &Path, prefix: &'static str| {
        let entries = std::fs::read_dir(directory).into_iter().flatten().flatten();
        entries.filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix))
    };
    let has_pad_buttons = |device: &Device| {
        has_button(device, Code::BTN_SOUTH) || has_button(device, Code::BTN_TRIGGER)
    };
    children(Path::new("/sys/class/input"), "js")
        .flat_map(|joystick| children(&joystick.path().join("device"), "event"))
        .filter_map(|node| Device::open(Path::new("/dev/input").join(node.file_name())).ok())
        .find(has_pad_buttons)
}

fn has_button(device: &Device, code: Code) -> bool {
    device.supported_keys().is_some_and(|keys| keys.contains(code))
}

fn query_state(device: &Device) -> io::Result<PadState> {
    let keys = device.get_key_state()?;
    let to_reading = |(axis, info): (_, AbsInfo)| AxisReading {
        axis,
        value: info.value(),
        minimum: info.minimum(),
        maximum: info.maximum(),
    };
    let axes: Vec<_> = device.get_absinfo()?.map(to_reading).collect();
    let layout = Layout::detect(device.input_id().vendor(), |code| has_button(device, code), &axes);
    Ok(layout.map_state(|code| keys.contains(code), &axes))
}
