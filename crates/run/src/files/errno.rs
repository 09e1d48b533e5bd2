//! WASI's numbers for the system's errors.

use std::io::{self, ErrorKind};

use rustix::io::Errno;

const INVALID: u32 = 28;
const INPUT_OUTPUT: u32 = 29;
const NOT_PERMITTED: u32 = 63;

const NUMBERS: &[(Errno, u32)] = &[
    (Errno::ACCESS, 2),
    (Errno::AGAIN, 6),
    (Errno::BADF, 8),
    (Errno::BUSY, 10),
    (Errno::DQUOT, 19),
    (Errno::EXIST, 20),
    (Errno::FAULT, 21),
    (Errno::FBIG, 22),
    (Errno::INTR, 27),
    (Errno::INVAL, INVALID),
    (Errno::ISDIR, 31),
    (Errno::LOOP, 32),
    (Errno::MFILE, 33),
    (Errno::NAMETOOLONG, 37),
    (Errno::NOENT, 44),
    (Errno::NOLCK, 46),
    (Errno::NOSPC, 51),
    (Errno::NOTDIR, 54),
    (Errno::NOTEMPTY, 55),
    (Errno::NOTSUP, 58),
    (Errno::NXIO, 60),
    (Errno::PERM, NOT_PERMITTED),
    (Errno::PIPE, 64),
    (Errno::ROFS, 69),
    (Errno::SPIPE, 70),
    (Errno::XDEV, 75),
];

pub(super) fn of(error: &io::Error) -> u32 {
    match (Errno::from_io_error(error), error.kind()) {
        (Some(errno), _) => NUMBERS.iter().find(|entry| entry.0 == errno).map_or(INPUT_OUTPUT, |entry| entry.1),
        // This is how `cap-primitives` refuses a path that leads out of its folder.
        (None, ErrorKind::PermissionDenied) => NOT_PERMITTED,
        (None, ErrorKind::InvalidInput) => INVALID,
        (None, _) => INPUT_OUTPUT,
    }
}
