//! What minifb's X11 back end lacks: surviving a lost connection, full screen, and the state of
//! unnamed keys.
//!
//! They need Xlib directly, which is why this module allows `unsafe`. Only the main thread calls it.

#![expect(unsafe_code)]

use std::cell::Cell;
use std::ffi::{CStr, c_int, c_long};

use minifb::Window;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use x11_dl::xlib::{self, Display, KeySym, XErrorEvent, Xlib};

use super::keyboard::PhysicalKeys;

/// XKB allows four layouts at once. Levels are plain, Shift, AltGr and both.
const GROUP_COUNT: c_int = 4;
const LEVEL_COUNT: c_int = 4;

thread_local! {
    static DISCONNECT_HANDLER: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

/// Sets the function to call when the connection or the window is destroyed. Xlib cannot continue
/// after that, so `handler` must end the process. By default Xlib would exit at once.
pub fn set_disconnect_handler(handler: impl FnOnce() + 'static) {
    DISCONNECT_HANDLER.set(Some(Box::new(handler)));
}

/// Loads Xlib and routes its fatal errors to the disconnect handler.
pub fn install_error_handlers() {
    extern "C" fn handle_io_error(_: *mut Display) -> c_int {
        if let Some(handler) = DISCONNECT_HANDLER.take() {
            handler();
        }
        0
    }
    extern "C" fn handle_protocol_error(display: *mut Display, _: *mut XErrorEvent) -> c_int {
        handle_io_error(display)
    }
    let Ok(xlib) = Xlib::open() else { return };
    // SAFETY: both calls only store a function pointer, and x11-dl never unloads the library.
    // XInitThreads has to precede every other Xlib call, and is idempotent.
    unsafe {
        (xlib.XInitThreads)();
        (xlib.XSetIOErrorHandler)(Some(handle_io_error));
        (xlib.XSetErrorHandler)(Some(handle_protocol_error));
    }
}

/// Asks the window manager to toggle `_NET_WM_STATE_FULLSCREEN`, as the EWMH specification says.
pub(super) fn toggle_fullscreen(window: &Window) {
    const TOGGLE_ACTION: c_long = 2;
    const APPLICATION_SOURCE: c_long = 1;
    let Some((xlib, display)) = get_connection(window) else { return };
    // SAFETY: `display` is open while `window` is borrowed, the names end in NUL, and XSendEvent
    // only reads the event.
    unsafe {
        let get_atom = |name: &CStr| (xlib.XInternAtom)(display, name.as_ptr(), xlib::False);
        let property = get_atom(c"_NET_WM_STATE_FULLSCREEN") as c_long;
        let mut event = xlib::XEvent::from(xlib::XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display,
            window: window.get_window_handle() as xlib::Window,
            message_type: get_atom(c"_NET_WM_STATE"),
            format: 32,
            data: [TOGGLE_ACTION, property, 0, APPLICATION_SOURCE, 0].into(),
        });
        let mask = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
        (xlib.XSendEvent)(
            display,
            (xlib.XDefaultRootWindow)(display),
            xlib::False,
            mask,
            &mut event,
        );
        (xlib.XFlush)(display);
    }
}

/// minifb names a key by its unshifted symbol, and reports nothing for a symbol that a US keyboard
/// lacks, such as those on an AZERTY digit row. The server still knows which keys are down.
impl PhysicalKeys for Window {
    fn query_pressed_keys(&self) -> Vec<u8> {
        let Some((xlib, display)) = get_connection(self) else { return Vec::new() };
        let mut bitmap = [0_u8; 32];
        // SAFETY: `display` is open while `self` is borrowed, and XQueryKeymap writes 32 bytes.
        unsafe { (xlib.XQueryKeymap)(display, bitmap.as_mut_ptr().cast()) };
        (0..=u8::MAX).filter(|code| bitmap[usize::from(code / 8)] & 1 << (code % 8) != 0).collect()
    }

    fn can_type(&self, key_code: u8, character: u8) -> bool {
        let Some((xlib, display)) = get_connection(self) else { return false };
        // The keysym of a printable ASCII character is its code.
        let matches = |group, level| {
            // SAFETY: `display` is open, and an argument that is out of range returns NoSymbol.
            let symbol = unsafe { (xlib.XkbKeycodeToKeysym)(display, key_code, group, level) };
            symbol == KeySym::from(character)
        };
        (0..GROUP_COUNT).any(|group| (0..LEVEL_COUNT).any(|level| matches(group, level)))
    }
}

fn get_connection(window: &Window) -> Option<(Xlib, *mut Display)> {
    let RawDisplayHandle::Xlib(handle) = window.display_handle().ok()?.as_raw() else {
        return None;
    };
    Some((Xlib::open().ok()?, handle.display?.as_ptr().cast()))
}
