//! Functions exported to C.
