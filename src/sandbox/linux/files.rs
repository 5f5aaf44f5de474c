//! Which files a command may open, as a Landlock ruleset.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, make_bitflags,
};
use rustix::fs::{FileType, fstat};

use crate::sandbox::{Role, RunSpec};

/// An older kernel enforces the part of this that it knows, and seccomp covers the rest.
const WANTED: ABI = ABI::V6;

type Rights = BitFlags<AccessFs>;
const READ: Rights = make_bitflags!(AccessFs::{ReadFile});
const USE: Rights = make_bitflags!(AccessFs::{ReadFile | ReadDir | Execute});
const EDIT: Rights = make_bitflags!(AccessFs::{ReadFile | WriteFile | Truncate});
/// Plain files and folders only. `Refer` has to hold at both ends, so nothing moves in or out.
const ARRANGE: Rights =
    make_bitflags!(AccessFs::{ReadDir | MakeReg | MakeDir | RemoveDir | RemoveFile | Refer});

pub fn ruleset(spec: &RunSpec, streams: &[OwnedFd; 3]) -> io::Result<OwnedFd> {
    let ruleset = build(spec, streams).map_err(io::Error::other)?;
    Option::from(ruleset).ok_or_else(|| io::Error::other("the kernel made no ruleset"))
}

fn build(spec: &RunSpec, streams: &[OwnedFd; 3]) -> Result<RulesetCreated, RulesetError> {
    let mut ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(WANTED))?
        .handle_access(AccessNet::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()?;
    let mut allow = |path: &Path, rights: Rights| match PathFd::new(path) {
        Ok(file) => (&mut ruleset)
            .add_rule(PathBeneath::new(file, rights))
            .map(drop),
        Err(_) => Ok(()),
    };
    for path in &spec.readable {
        allow(path, USE)?;
    }
    allow(Path::new("/dev/null"), EDIT)?;
    allow(&spec.folder, EDIT | ARRANGE)?;
    if spec.role == Role::Program {
        allow(Path::new("/dev/urandom"), READ)?;
        // Without this one, Java spends a second on gathering a seed of its own.
        allow(Path::new("/dev/random"), READ)?;
    }
    // Programs open their own streams again by the names /dev/stdin and /dev/stdout.
    for (stream, rights) in streams.iter().zip([READ, EDIT, EDIT]) {
        if fstat(stream).is_ok_and(|stat| FileType::from_raw_mode(stat.st_mode).is_file()) {
            ruleset = ruleset.add_rule(PathBeneath::new(stream.as_fd(), rights))?;
        }
    }
    Ok(ruleset)
}
