//! Reading and writing modules.
