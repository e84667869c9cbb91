//! What a thread and a process need in order to run LLVM.

/// LLVM recurses on nested types and constants, and a thread on Windows has only 1 MiB by default.
pub(crate) const STACK_BYTES: usize = 64 << 20;

/// Makes a crash end the process at once. Windows would wait for a click, or write a dump.
pub(crate) fn crash_quietly() {
    #[cfg(windows)]
    windows::crash_quietly();
}

#[cfg(windows)]
mod windows {
    use std::ffi::c_void;

    /// `EXCEPTION_POINTERS` starts with a pointer to a record, which starts with the code.
    type Handler = extern "system" fn(exception: &&u32) -> i32;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn SetErrorMode(mode: u32) -> u32;
        safe fn AddVectoredExceptionHandler(is_first: u32, handler: Handler) -> *mut c_void;
        safe fn GetCurrentProcess() -> isize;
        safe fn TerminateProcess(process: isize, status: u32) -> i32;
    }

    pub fn crash_quietly() {
        const FAIL_CRITICAL_ERRORS: u32 = 1;
        const NO_FAULT_DIALOG: u32 = 2;
        SetErrorMode(FAIL_CRITICAL_ERRORS | NO_FAULT_DIALOG);
        // It follows Rust's own, which names the cause.
        AddVectoredExceptionHandler(0, end_on_overflow);
    }

    /// Unwinding a full stack can overflow it again, which in Wine ends only the thread.
    extern "system" fn end_on_overflow(exception: &&u32) -> i32 {
        const STACK_OVERFLOW: u32 = 0xC000_00FD;
        const CONTINUE_SEARCH: i32 = 0;
        if **exception == STACK_OVERFLOW {
            TerminateProcess(GetCurrentProcess(), STACK_OVERFLOW);
        }
        CONTINUE_SEARCH
    }
}
