//! A frame as one web page that needs no other file.
//!
//! The page holds the results as JSON, which `data.js` describes, and draws only what is looked at.

mod data;

use std::io::{self, Write};

use super::manifest::Manifest;
use super::results::Decoded;

const HEAD: &str = include_str!("head.html");
const STYLE: &str = include_str!("page.css");
/// They share one scope.
const SCRIPTS: [&str; 6] = [
    include_str!("data.js"),
    include_str!("elements.js"),
    include_str!("syntax.js"),
    include_str!("source.js"),
    include_str!("tables.js"),
    include_str!("main.js"),
];

impl Decoded<'_> {
    /// Writes a page that has every shader of `manifest`, with what it logged beside its source.
    pub fn write_html(&self, manifest: &Manifest, mut out: impl Write) -> io::Result<()> {
        write!(out, "{HEAD}<style>\n{STYLE}</style>\n")?;
        write!(out, r#"<script type="application/json" id="data">"#)?;
        data::write(self, manifest, InScript(&mut out))?;
        writeln!(out, "</script>\n<script>\n\"use strict\";\n{}</script>", SCRIPTS.concat())
    }
}

/// Takes JSON, and leaves no `<` in it, so that no text can end the element or start a comment.
struct InScript<W>(W);

impl<W: Write> Write for InScript<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for (index, piece) in bytes.split(|&byte| byte == b'<').enumerate() {
            if index > 0 {
                self.0.write_all(br"\u003c")?;
            }
            self.0.write_all(piece)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
