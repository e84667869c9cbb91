//! Keeps the container in step with the module.
