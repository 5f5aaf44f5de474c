//! A process of low integrity can change only what is labelled low, and a user's files are not.

use std::fs::File;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::path::Path;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Security::Authorization::{SE_FILE_OBJECT, SetSecurityInfo};
use windows_sys::Win32::Security::{
    ACL, ACL_REVISION, AddMandatoryAce, CONTAINER_INHERIT_ACE, CreateRestrictedToken,
    DISABLE_MAX_PRIVILEGE, InitializeAcl, LABEL_SECURITY_INFORMATION, OBJECT_INHERIT_ACE,
    SECURITY_MANDATORY_LABEL_AUTHORITY, SID, SID_AND_ATTRIBUTES, SetTokenInformation,
    TOKEN_ADJUST_DEFAULT, TOKEN_ASSIGN_PRIMARY, TOKEN_DUPLICATE, TOKEN_MANDATORY_LABEL,
    TOKEN_QUERY, TokenIntegrityLevel,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_BACKUP_SEMANTICS, FILE_GENERIC_READ, WRITE_OWNER,
};
use windows_sys::Win32::System::SystemServices::{
    SE_GROUP_INTEGRITY, SECURITY_MANDATORY_LOW_RID, SECURITY_MANDATORY_MEDIUM_RID,
    SYSTEM_MANDATORY_LABEL_NO_READ_UP, SYSTEM_MANDATORY_LABEL_NO_WRITE_UP,
};

use super::{check, check_code, own, own_token};

#[derive(Clone, Copy)]
pub enum Label {
    /// A command may change the folder, and what is in it.
    Open,
    /// No command may.
    Closed,
    /// No command may change the file, even if its folder is open.
    Guarded,
    /// No command may even read the file.
    Secret,
}

pub fn label(path: &Path, label: Label) -> io::Result<()> {
    let inherited = OBJECT_INHERIT_ACE | CONTAINER_INHERIT_ACE;
    let (mut level, flags) = match label {
        Label::Open => (level(SECURITY_MANDATORY_LOW_RID), inherited),
        Label::Closed => (level(SECURITY_MANDATORY_MEDIUM_RID), inherited),
        Label::Guarded | Label::Secret => (level(SECURITY_MANDATORY_MEDIUM_RID), 0),
    };
    let file = File::options()
        .access_mode(FILE_GENERIC_READ | WRITE_OWNER)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
        .open(path)?;
    let mut room = [0u32; 16];
    let (size, list) = (size_of_val(&room) as u32, room.as_mut_ptr().cast::<ACL>());
    let policy = match label {
        Label::Secret => SYSTEM_MANDATORY_LABEL_NO_WRITE_UP | SYSTEM_MANDATORY_LABEL_NO_READ_UP,
        _ => SYSTEM_MANDATORY_LABEL_NO_WRITE_UP,
    };
    let level = (&raw mut level).cast();
    // SAFETY: `room` is aligned and holds a list of one entry, and all that is pointed to outlives
    // the calls.
    let error = unsafe {
        check(InitializeAcl(list, size, ACL_REVISION))?;
        check(AddMandatoryAce(list, ACL_REVISION, flags, policy, level))?;
        let (file, kind, part) = (
            file.as_raw_handle(),
            SE_FILE_OBJECT,
            LABEL_SECURITY_INFORMATION,
        );
        SetSecurityInfo(file, kind, part, null_mut(), null_mut(), null(), list)
    };
    check_code(error)
}

/// The user's own token, with no privileges and at low integrity.
pub(super) fn low_token() -> io::Result<OwnedHandle> {
    let rights = TOKEN_DUPLICATE | TOKEN_QUERY | TOKEN_ASSIGN_PRIMARY | TOKEN_ADJUST_DEFAULT;
    let (users, mut restricted) = (own_token(rights)?, null_mut());
    let mut low = level(SECURITY_MANDATORY_LOW_RID);
    let label = TOKEN_MANDATORY_LABEL {
        Label: SID_AND_ATTRIBUTES {
            Sid: (&raw mut low).cast(),
            Attributes: SE_GROUP_INTEGRITY.cast_unsigned(),
        },
    };
    let size = (size_of_val(&label) + size_of::<SID>()) as u32;
    // SAFETY: the new handle is owned once its call has succeeded, the three lists are empty, and
    // `label` and `low` outlive the last call.
    unsafe {
        let (from, flags, to) = (
            users.as_raw_handle(),
            DISABLE_MAX_PRIVILEGE,
            &mut restricted,
        );
        check(CreateRestrictedToken(
            from,
            flags,
            0,
            null(),
            0,
            null(),
            0,
            null(),
            to,
        ))?;
        let token = own(restricted)?;
        let label = (&raw const label).cast();
        check(SetTokenInformation(
            restricted,
            TokenIntegrityLevel,
            label,
            size,
        ))?;
        Ok(token)
    }
}

fn level(rank: i32) -> SID {
    SID {
        Revision: 1,
        SubAuthorityCount: 1,
        IdentifierAuthority: SECURITY_MANDATORY_LABEL_AUTHORITY,
        SubAuthority: [rank.cast_unsigned()],
    }
}
