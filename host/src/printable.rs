//! Makes the user's text safe to show on a terminal.

use std::fmt::{self, Display, Write as _};

/// The user's text, with its control characters escaped so that a terminal only shows them.
pub struct Printable<'a>(pub &'a str);

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for character in self.0.chars() {
            if character.is_control() && !matches!(character, '\t' | '\n') {
                character.escape_default().fmt(f)?;
            } else {
                f.write_char(character)?;
            }
        }
        Ok(())
    }
}
