//! Makes the user's text safe to show on a terminal.

use std::fmt::{self, Display, Write as _};

/// The user's text, with its control characters escaped so that a terminal only shows them.
pub struct Printable<'a>(pub &'a str);

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '\t' | '\n' => f.write_char(character),
            _ if character.is_control() => character.escape_default().fmt(f),
            _ => f.write_char(character),
        })
    }
}
