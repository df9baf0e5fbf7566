//! Full screen, for which minifb has no call. Each platform gets the request through the window's
//! native handle, on the main thread.

cfg_select! {
    windows => {
        /// A maximised window without a frame covers its whole monitor.
        #[expect(unsafe_code)]
        pub(super) fn toggle_fullscreen(window: &minifb::Window) {
            use std::ffi::c_void;

            const GWL_STYLE: i32 = -16;
            const WS_OVERLAPPEDWINDOW: i32 = 0x00cf_0000;
            const SW_MAXIMIZE: i32 = 3;
            const SW_RESTORE: i32 = 9;
            #[link(name = "user32")]
            unsafe extern "system" {
                fn GetWindowLongW(window: *mut c_void, index: i32) -> i32;
                fn SetWindowLongW(window: *mut c_void, index: i32, value: i32) -> i32;
                fn ShowWindow(window: *mut c_void, command: i32) -> i32;
            }
            let handle = window.get_window_handle();
            // SAFETY: `handle` is the HWND of `window`, which is open while it is borrowed.
            unsafe {
                let style = GetWindowLongW(handle, GWL_STYLE);
                if style & WS_OVERLAPPEDWINDOW == 0 {
                    SetWindowLongW(handle, GWL_STYLE, style | WS_OVERLAPPEDWINDOW);
                    ShowWindow(handle, SW_RESTORE);
                } else {
                    ShowWindow(handle, SW_RESTORE);
                    SetWindowLongW(handle, GWL_STYLE, style & !WS_OVERLAPPEDWINDOW);
                    ShowWindow(handle, SW_MAXIMIZE);
                }
            }
        }
    }
    target_os = "macos" => {
        #[expect(unsafe_code)]
        pub(super) fn toggle_fullscreen(window: &minifb::Window) {
            use objc2::runtime::AnyObject;

            let handle = window.get_window_handle().cast::<AnyObject>();
            let sender = std::ptr::null::<AnyObject>();
            // SAFETY: `handle` is the NSWindow of `window`, and the method accepts a nil sender.
            let () = unsafe { objc2::msg_send![handle, toggleFullScreen: sender] };
        }
    }
    _ => {
        pub(super) use super::x11::toggle_fullscreen;
    }
}
