//! Instrumentation buffers.
