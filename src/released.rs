//! Released methods that belong to a higher layer than their types do.

use crate::Result;
use crate::capture::mesh::Interface;
use crate::capture::nans::Site;
use crate::pipeline::describe;

#[doc(hidden)]
impl Interface {
    pub fn of_shader(shader: &[u8], entry: Option<&str>) -> Result<Self> {
        describe::mesh_interface(shader, entry)
    }
}

#[doc(hidden)]
impl Site {
    pub fn all_of_shader(shader: &[u8]) -> Result<Vec<Self>> {
        describe::nan_sites(shader)
    }
}
