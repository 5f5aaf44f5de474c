//! Gives a folder to the user alone, whatever rights its parent hands down.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Security::Authorization::{SE_FILE_OBJECT, SetNamedSecurityInfoW};
use windows_sys::Win32::Security::{
    ACL, ACL_REVISION, AddAccessAllowedAceEx, CONTAINER_INHERIT_ACE, DACL_SECURITY_INFORMATION,
    GetTokenInformation, InitializeAcl, OBJECT_INHERIT_ACE, PROTECTED_DACL_SECURITY_INFORMATION,
    TOKEN_QUERY, TOKEN_USER, TokenUser,
};
use windows_sys::Win32::Storage::FileSystem::FILE_ALL_ACCESS;

use super::{check, check_code, own_token, wide};

/// The user gets every right, among them the one that a label takes, which a folder such as `D:\tmp`
/// does not give. Whoever made a folder may always do this.
pub fn keep_to_user(folder: &Path) -> io::Result<()> {
    let (token, path) = (own_token(TOKEN_QUERY)?, wide(folder));
    // Each is aligned, and has room for the longest name of a user.
    let (mut user, mut list) = ([0u64; 16], [0u64; 16]);
    let (size, mut used) = (size_of_val(&user) as u32, 0);
    let (user, list) = (
        user.as_mut_ptr().cast::<TOKEN_USER>(),
        list.as_mut_ptr().cast::<ACL>(),
    );
    let inherited = OBJECT_INHERIT_ACE | CONTAINER_INHERIT_ACE;
    let part = DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION;
    // SAFETY: Windows writes at most `size` bytes to either place, `user` is read only once it is
    // filled in, and the path ends in a zero.
    unsafe {
        check(GetTokenInformation(
            token.as_raw_handle(),
            TokenUser,
            user.cast(),
            size,
            &mut used,
        ))?;
        check(InitializeAcl(list, size, ACL_REVISION))?;
        check(AddAccessAllowedAceEx(
            list,
            ACL_REVISION,
            inherited,
            FILE_ALL_ACCESS,
            (*user).User.Sid,
        ))?;
        check_code(SetNamedSecurityInfoW(
            path.as_ptr(),
            SE_FILE_OBJECT,
            part,
            null_mut(),
            null_mut(),
            list,
            null(),
        ))
    }
}
