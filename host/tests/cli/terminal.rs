//! What only happens on a terminal: drawing, colour, typed input, escaping and the progress bar.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use nix::pty::{Winsize, openpty};

use crate::support::{Folder, PUZZLES, command, puzzle, run, solution};

/// A program that shows nothing for this long is taken to hang.
const HANG: Duration = Duration::from_secs(60);

/// Longer than a run must take before it gets a progress bar.
const PAST_BAR_DELAY: Duration = Duration::from_millis(600);

/// Which of a program's streams are on the terminal. The others are pipes.
#[derive(Clone, Copy, PartialEq)]
enum Attached {
    All,
    Outputs,
    Stderr,
}

/// The command, running on a pseudo-terminal.
struct Terminal {
    child: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    /// What has been shown so far, with the echo of what was typed.
    shown: Vec<u8>,
}

/// The command, for a terminal that has colours, whatever terminal the tests run in.
fn coloured(words: &str) -> Command {
    let mut command = command(words);
    command.env("TERM", "xterm").env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
    command
}

impl Terminal {
    fn start(mut command: Command, attached: Attached) -> Self {
        let pty = openpty(&Winsize { ws_row: 50, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 }, None).unwrap();
        // Unlike the originals, the copies are not passed on to the programs that other tests start.
        let [master, slave] = [pty.master, pty.slave].map(|end: OwnedFd| end.try_clone().unwrap());
        let stream = |is_attached| if is_attached { slave.try_clone().unwrap().into() } else { Stdio::piped() };
        command.stdin(stream(attached == Attached::All)).stdout(stream(attached != Attached::Stderr));
        let child = command.stderr(stream(true)).spawn().unwrap();

        let mut screen = File::from(master);
        let keyboard = screen.try_clone().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            // Reading ends, on Linux with an error, once the program has closed its side.
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self { child, keyboard, output, shown: Vec::new() }
    }

    /// Types some text, or writes it to standard input if that is a pipe.
    fn send(&mut self, text: &str) {
        match &mut self.child.stdin {
            Some(pipe) => pipe.write_all(text.as_bytes()).unwrap(),
            None => self.keyboard.write_all(text.as_bytes()).unwrap(),
        }
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.shown).replace("\r\n", "\n")
    }

    /// Takes in the next piece of output. Returns false if there will be no more.
    #[track_caller]
    fn receive(&mut self) -> bool {
        match self.output.recv_timeout(HANG) {
            Ok(bytes) => self.shown.extend(bytes),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => panic!("it hangs after {:?}", self.text()),
        }
        true
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        while !self.text().contains(text) {
            assert!(self.receive(), "it has ended without {text:?}: {:?}", self.text());
        }
    }

    /// Closes a piped input, waits for the program to succeed, and returns all that it has shown.
    #[track_caller]
    fn finish(mut self) -> String {
        drop(self.child.stdin.take());
        while self.receive() {}
        assert!(self.child.wait().unwrap().success(), "{}", self.text());
        self.text()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// What a command shows when its input is piped in.
#[track_caller]
fn shown(command: Command, input: &str) -> String {
    let mut terminal = Terminal::start(command, Attached::Outputs);
    terminal.send(input);
    terminal.finish()
}

/// A text without its colours.
fn plain(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap().to_owned();
    first + &pieces.map(|piece| piece.split_once('m').unwrap().1).collect::<String>()
}

fn nine_rows(cells: &str) -> String {
    (0..9).map(|row| format!("{}\n", &cells[9 * row..][..9])).collect()
}

#[test]
fn a_lone_puzzle_is_drawn_unless_a_format_is_asked_for() {
    for words in ["solve", "minimize", "hint", "explain"] {
        let drawn = run(&format!("{words} --format grid"), puzzle(0)).clean();
        assert_eq!(plain(&shown(coloured(words), puzzle(0))), drawn, "{words}");
        assert_eq!(shown(coloured(words), PUZZLES), run(words, PUZZLES).clean(), "{words}");
    }
    assert_eq!(shown(coloured("solve --format line"), puzzle(0)).trim_end(), solution(0));
    assert_eq!(plain(&shown(coloured("generate --seed 1"), "")), run("generate --seed 1 --format grid", "").clean());
    assert_eq!(shown(coloured("generate --seed 1 -n 2"), ""), run("generate --seed 1 -n 2", "").clean());
}

#[test]
fn givens_are_bold_and_a_step_is_coloured() {
    let solved = shown(coloured("solve"), puzzle(0));
    let digits_in = |style: &str| solved.split(style).skip(1).map(|rest| &rest[..1]).collect::<String>();
    let givens = puzzle(0).replace('.', "");
    assert_eq!(digits_in("\x1b[1m"), givens);
    assert_eq!(digits_in("\x1b[36m").len(), 81 - givens.len());

    let hint = shown(coloured("hint"), puzzle(0));
    assert!(hint.matches("\x1b[32m=").count() == 1 && hint.contains("\x1b[33m*"), "{hint:?}");
}

#[test]
fn colour_is_left_out_where_it_is_unwanted() {
    for words in ["solve", "hint"] {
        let drawn = run(&format!("{words} --format grid"), puzzle(0)).clean();
        let mut command = coloured(words);
        command.env("NO_COLOR", "1");
        assert_eq!(shown(command, puzzle(0)), drawn);

        let folder = Folder::new();
        let mut command = coloured(&format!("{words} --format grid --output drawn"));
        command.current_dir(folder.path());
        assert_eq!(shown(command, puzzle(0)), "");
        assert_eq!(folder.read("drawn"), drawn);
    }
}

#[test]
fn a_typed_grid_is_answered_at_its_ninth_row() {
    let mut terminal = Terminal::start(coloured("solve --format line"), Attached::All);
    for index in 0..2 {
        terminal.send(&nine_rows(puzzle(index)));
        terminal.wait_for(solution(index));
        terminal.send("\n");
    }
    // Ctrl-D.
    terminal.send("\x04");
    terminal.finish();
}

#[test]
fn with_no_arguments_it_invites_typing_and_draws_the_answer() {
    let mut terminal = Terminal::start(coloured(""), Attached::All);
    terminal.wait_for("Type or paste puzzles, and end with Ctrl-D.");
    terminal.send(&nine_rows(puzzle(0)));
    terminal.wait_for("┘");
    terminal.send("\x04");
    assert!(plain(&terminal.finish()).contains(&run("solve --format grid", puzzle(0)).clean()));
}

#[test]
fn the_users_control_characters_are_escaped_on_a_terminal_and_kept_elsewhere() {
    let table = format!("puzzle,a\x1b[2Jb\n{},c\x1b[2Jd\n", puzzle(0));
    for words in ["count --format csv", "convert --to sheet", "solve --only unique"] {
        let text = shown(coloured(words), &table);
        assert!(!text.contains('\x1b') && text.matches("\\u{1b}[2J").count() == 2, "{words}: {text:?}");
        assert_eq!(run(words, &*table).clean().matches("\x1b[2J").count(), 2, "{words}");
    }
    // JSON allows the C1 controls unescaped, and U+009B starts an escape sequence too.
    let text =
        shown(coloured("count --format json"), &format!("{{\"puzzle\":\"{}\",\"\u{9b}\":\"\u{9b}\"}}\n", puzzle(0)));
    assert!(!text.contains('\u{9b}') && text.matches("9b").count() == 2, "{text:?}");
}

/// Counts a puzzle, and another once the run is old enough for a progress bar. Returns what the terminal shows.
fn slow_run(attached: Attached) -> String {
    let mut terminal = Terminal::start(coloured("count"), attached);
    let line = format!("{}\n", puzzle(0));
    terminal.send(&line);
    match &mut terminal.child.stdout {
        Some(pipe) => pipe.read_exact(&mut [0; 2]).unwrap(),
        None => terminal.wait_for("1\n"),
    }
    thread::sleep(PAST_BAR_DELAY);
    terminal.send(&line);
    terminal.finish()
}

#[test]
fn a_slow_run_shows_its_progress_and_clears_it() {
    let text = slow_run(Attached::Stderr);
    assert!(text.contains(" puzzles, ") && text.ends_with("\x1b[2K"), "{text:?}");
}

#[test]
fn no_progress_is_shown_among_the_results() {
    assert_eq!(slow_run(Attached::Outputs), "1\n1\n");
}

#[test]
fn a_long_count_shows_how_far_it_has_come() {
    // Six different digits that share no chute leave the most to do.
    let slow = "1............2...........................3............4...5...................6..";
    let mut terminal = Terminal::start(coloured(&format!("count --exact {} {slow}", puzzle(0))), Attached::Outputs);
    terminal.wait_for("of this puzzle");
    assert!(terminal.text().starts_with("1\n"), "{:?}", terminal.text());
}

#[test]
fn a_run_of_known_length_shows_the_time_that_is_left() {
    let mut terminal = Terminal::start(coloured("generate -n 1000000000 --threads 1 -o /dev/null"), Attached::Outputs);
    terminal.wait_for(" left");
    assert!(terminal.text().contains("  0%  "), "{:?}", terminal.text());
}
