//! What a thread and a process need in order to run LLVM.

/// LLVM recurses on nested types and constants, and a thread on Windows has only 1 MiB by default.
pub(crate) const STACK_BYTES: usize = 64 << 20;

/// Makes a crash end the process at once. Windows would wait for a click, or write a dump.
pub(crate) fn crash_quietly() {
    #[cfg(windows)]
    {
        const FAIL_CRITICAL_ERRORS: u32 = 1;
        const NO_FAULT_DIALOG: u32 = 2;
        #[link(name = "kernel32")]
        unsafe extern "system" {
            safe fn SetErrorMode(mode: u32) -> u32;
        }
        SetErrorMode(FAIL_CRITICAL_ERRORS | NO_FAULT_DIALOG);
    }
}
