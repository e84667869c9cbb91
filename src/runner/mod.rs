//! Running passes in worker processes.

mod whole_file;

pub use whole_file::write_whole_file;
