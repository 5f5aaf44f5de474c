//! Messages between cairn and its launcher: one packet each, with open files attached.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::sandbox::{RunOutcome, RunSpec};

/// The argument that turns cairn into a launcher.
pub const LAUNCHER_ARG: &str = "--sandbox-launcher";
/// Far below the size at which the launcher's own allocations would be reported to itself.
pub const MAX_REQUEST: usize = 128 << 10;
const MAX_REPLY: usize = 8 << 10;

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// A compiler's process group. Its leader would die with the launcher, but not the others.
    Started(i32),
    Finished(RunOutcome),
    /// Why the command could not be started.
    Failed(String),
}

pub fn send_request(
    socket: BorrowedFd,
    spec: &RunSpec,
    streams: [BorrowedFd; 3],
) -> io::Result<()> {
    let packet = postcard::to_stdvec(spec).map_err(io::Error::other)?;
    if packet.len() > MAX_REQUEST {
        return Err(io::Error::other("the command is too long"));
    }
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut files = SendAncillaryBuffer::new(&mut space);
    files.push(SendAncillaryMessage::ScmRights(&streams));
    let packet = [IoSlice::new(&packet)];
    retry_on_intr(|| sendmsg(socket, &packet, &mut files, SendFlags::NOSIGNAL))?;
    Ok(())
}

/// `None` once cairn has closed its end.
pub fn receive_request(
    socket: BorrowedFd,
    buffer: &mut [u8],
) -> io::Result<Option<(RunSpec, [OwnedFd; 3])>> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut files = RecvAncillaryBuffer::new(&mut space);
    let flags = RecvFlags::CMSG_CLOEXEC;
    let size = recvmsg(socket, &mut [IoSliceMut::new(buffer)], &mut files, flags)?.bytes;
    let Some(RecvAncillaryMessage::ScmRights(streams)) = files.drain().next() else {
        return Ok(None);
    };
    let streams = <[OwnedFd; 3]>::try_from(streams.collect::<Vec<_>>())
        .map_err(|_| io::Error::other("a request came without its three streams"))?;
    let spec = postcard::from_bytes(&buffer[..size]).map_err(io::Error::other)?;
    Ok(Some((spec, streams)))
}

/// Uses `write`, because the launcher's own filter refuses every call that can name an address.
pub fn send_reply(socket: BorrowedFd, reply: &impl Serialize) -> io::Result<()> {
    let packet = postcard::to_stdvec(reply).map_err(io::Error::other)?;
    rustix::io::write(socket, &packet)?;
    Ok(())
}

pub fn receive_reply<T: DeserializeOwned>(socket: BorrowedFd) -> io::Result<T> {
    let mut buffer = [0; MAX_REPLY];
    match retry_on_intr(|| rustix::io::read(socket, &mut buffer))? {
        0 => Err(io::Error::other("it ended without an answer")),
        size => postcard::from_bytes(&buffer[..size]).map_err(io::Error::other),
    }
}
