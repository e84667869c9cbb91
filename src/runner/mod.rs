//! Running pipelines in worker processes.
