//! The file calls of `docs/file-calls.md`, which give a program the locks, permissions and pipes that WASI lacks.
//!
//! `cap-primitives` resolves every path, and so keeps the program inside its preopened folders.

mod arguments;
mod errno;
mod system;

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::Arc;

use arguments::Arguments;
use cap_primitives::fs::{
    self as cap, AccessModes, AccessType, DirBuilderExt, DirOptions, FollowSymlinks, Metadata, MetadataExt,
    OpenOptions, OpenOptionsExt, PermissionsExt,
};
use rustix::io::Errno;
use wasmtime::{Caller, Extern};

use crate::Error;
use crate::folders::Folders;
use crate::module::State;
use crate::wasi::Role;

/// The descriptor on which `fd_advise` carries a file call.
const RESERVED_DESCRIPTOR: u32 = 0x636f_7274;
const FIRST_FOLDER: usize = 3;

/// What a call writes over its arguments.
type Results = io::Result<Vec<i64>>;
type Operation = fn(&mut Files, &mut Arguments<'_>) -> Results;

/// In the order of their numbers.
const OPERATIONS: [Operation; 25] = [
    |_, _| Ok(vec![RESERVED_DESCRIPTOR.into()]),
    Files::open,
    Files::close,
    Files::read,
    Files::write,
    Files::file_status,
    Files::set_size,
    Files::sync,
    Files::lock,
    Files::path_status,
    Files::set_times,
    Files::set_permissions,
    Files::set_owner,
    Files::check_access,
    Files::space,
    Files::list,
    Files::create_directory,
    Files::remove,
    Files::rename,
    Files::link,
    Files::symbolic_link,
    Files::read_link,
    Files::account_name,
    Files::account_id,
    Files::read_text,
];

pub(crate) fn fd_advise(mut caller: Caller<'_, State>, fd: u32, operation: u64, address: u64, _advice: u32) -> u32 {
    // Real advice may be ignored.
    if fd != RESERVED_DESCRIPTOR {
        return 0;
    }
    let Some(Extern::Memory(memory)) = caller.get_export("memory") else { return errno::of(&Errno::FAULT.into()) };
    let (memory, state) = memory.data_and_store_mut(&mut caller);
    state.files.call(operation, Arguments::new(memory, address)).map_or_else(|error| errno::of(&error), |()| 0)
}

/// A program's preopened folders and open files.
pub(crate) struct Files {
    role: Role,
    folders: Vec<File>,
    /// By the system's own descriptors.
    open: HashMap<i64, Arc<File>>,
    /// The last text result, which the program fetches in pieces.
    text: Vec<u8>,
}

impl Files {
    pub(crate) fn new(folders: &Folders, role: Role) -> Result<Self, Error> {
        system::raise_descriptor_limit();
        let open = |path| cap::open_ambient_dir(path, cap_primitives::ambient_authority());
        let folders = folders.preopened.iter().map(|it| open(&it.path).map_err(|cause| Error::dir(&it.path, cause)));
        Ok(Self { role, folders: folders.collect::<Result<_, _>>()?, open: HashMap::new(), text: Vec::new() })
    }

    /// Gives `bytes` and then `slots`, as the call has left them, or else an error number.
    pub(crate) fn call_on_copy(
        &mut self,
        operation: u32,
        slots: &[u8],
        origin: u32,
        bytes: Vec<u8>,
    ) -> Result<Vec<u8>, u32> {
        let (first, mut copy) = (bytes.len(), bytes);
        copy.extend_from_slice(slots);
        self.call(operation.into(), Arguments::in_copy(&mut copy, origin, first)).map_err(|error| errno::of(&error))?;
        Ok(copy)
    }

    fn call(&mut self, operation: u64, mut arguments: Arguments<'_>) -> io::Result<()> {
        let operation = usize::try_from(operation).ok().and_then(|index| OPERATIONS.get(index));
        let results = operation.ok_or(Errno::NOTSUP)?(self, &mut arguments)?;
        arguments.overwrite(&results)
    }

    /// Takes the next argument as an open file or a standard stream.
    fn file(&self, arguments: &mut Arguments<'_>) -> io::Result<Arc<File>> {
        let stream = match arguments.next()? {
            0 if self.role == Role::Handler => File::open("/dev/null").map(Into::into),
            0 => io::stdin().as_fd().try_clone_to_owned(),
            1 => io::stdout().as_fd().try_clone_to_owned(),
            2 => io::stderr().as_fd().try_clone_to_owned(),
            descriptor => return Ok(self.open.get(&descriptor).ok_or(Errno::BADF)?.clone()),
        };
        Ok(Arc::new(stream?.into()))
    }

    /// Takes the next arguments as a preopened folder and a path in it.
    fn location(&self, arguments: &mut Arguments<'_>) -> io::Result<(&File, Box<Path>)> {
        let index = arguments.next::<usize>()?.checked_sub(FIRST_FOLDER);
        Ok((index.and_then(|index| self.folders.get(index)).ok_or(Errno::BADF)?, arguments.path()?))
    }

    fn keep_text(&mut self, text: Vec<u8>) -> Results {
        self.text = text;
        Ok(vec![self.text.len() as i64])
    }

    fn open(&mut self, arguments: &mut Arguments<'_>) -> Results {
        const CREATE: u32 = 1;
        const EXCLUSIVE: u32 = 4;
        const TRUNCATE: u32 = 8;
        const READ: u32 = 16;
        const WRITE: u32 = 32;
        const APPEND: u32 = 64;
        const NO_FOLLOW: u32 = 256;
        const NON_BLOCKING: u32 = 512;
        let (folder, path) = self.location(arguments)?;
        let flags: u32 = arguments.next()?;
        let has = |flag| flags & flag != 0;
        let mut options = OpenOptions::new();
        options.read(has(READ)).write(has(WRITE)).append(has(APPEND)).truncate(has(TRUNCATE));
        options.create(has(CREATE)).create_new(has(EXCLUSIVE)).mode(arguments.next()?);
        options._cap_fs_ext_follow(FollowSymlinks::follow(!has(NO_FOLLOW)));
        // On other systems, `poll` does not reliably report the end of a named pipe.
        if has(NON_BLOCKING) && cfg!(target_os = "linux") {
            options.custom_flags(libc::O_NONBLOCK);
        }
        let file = cap::open(folder, &path, &options)?;
        let descriptor = file.as_raw_fd().into();
        self.open.insert(descriptor, Arc::new(file));
        Ok(vec![descriptor])
    }

    fn close(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let file = self.open.remove(&arguments.next()?).and_then(Arc::into_inner).ok_or(Errno::BADF)?;
        done(system::close(file))
    }

    fn read(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let file = self.file(arguments)?;
        let count = match arguments.position()? {
            Some(position) => file.read_at(arguments.bytes()?, position),
            None if system::would_block(&file)? => Err(Errno::AGAIN.into()),
            None => (&*file).read(arguments.bytes()?),
        };
        Ok(vec![count? as i64])
    }

    fn write(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let file = self.file(arguments)?;
        let count = match arguments.position()? {
            Some(position) => file.write_at(arguments.bytes()?, position),
            None => (&*file).write(arguments.bytes()?),
        };
        Ok(vec![count? as i64])
    }

    fn file_status(&mut self, arguments: &mut Arguments<'_>) -> Results {
        Ok(status_results(&Metadata::from_file(&*self.file(arguments)?)?))
    }

    fn set_size(&mut self, arguments: &mut Arguments<'_>) -> Results {
        done(self.file(arguments)?.set_len(arguments.next()?))
    }

    fn sync(&mut self, arguments: &mut Arguments<'_>) -> Results {
        done(self.file(arguments)?.sync_all())
    }

    fn lock(&mut self, arguments: &mut Arguments<'_>) -> Results {
        done(system::lock(&*self.file(arguments)?, arguments.next()?, arguments.next()?, arguments.next()?))
    }

    fn path_status(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let (folder, path) = self.location(arguments)?;
        Ok(status_results(&cap::stat(folder, &path, FollowSymlinks::follow(arguments.flag()?))?))
    }

    fn set_times(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let (folder, path) = self.location(arguments)?;
        done(system::set_times(folder, &path, arguments.time()?, arguments.time()?))
    }

    fn set_permissions(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let (folder, path) = self.location(arguments)?;
        done(cap::set_permissions(folder, &path, cap::Permissions::from_mode(arguments.next()?)))
    }

    fn set_owner(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let (folder, path) = self.location(arguments)?;
        done(system::set_owner(folder, &path, arguments.id()?, arguments.id()?))
    }

    fn check_access(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let (folder, path) = self.location(arguments)?;
        let bits: u8 = arguments.next()?;
        let modes = AccessModes { readable: bits & 4 != 0, writable: bits & 2 != 0, executable: bits & 1 != 0 };
        done(cap::access(folder, &path, AccessType::Access(modes), FollowSymlinks::Yes))
    }

    fn space(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let (folder, path) = self.location(arguments)?;
        let sizes = rustix::fs::fstatvfs(cap::open_dir(folder, &path)?)?;
        Ok([sizes.f_frsize, sizes.f_blocks, sizes.f_bfree, sizes.f_bavail].map(u64::cast_signed).into())
    }

    fn list(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let (folder, path) = self.location(arguments)?;
        let names = cap::read_dir(folder, &path)?.map(|entry| Ok(entry?.file_name().into_vec()));
        self.keep_text(names.collect::<io::Result<Vec<_>>>()?.join(&b'/'))
    }

    fn create_directory(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let (folder, path) = self.location(arguments)?;
        done(cap::create_dir(folder, &path, DirOptions::new().mode(arguments.next()?)))
    }

    fn remove(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let (folder, path) = self.location(arguments)?;
        done(if arguments.flag()? { cap::remove_dir(folder, &path) } else { cap::remove_file(folder, &path) })
    }

    fn rename(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let ((folder, path), (new_folder, new_path)) = (self.location(arguments)?, self.location(arguments)?);
        done(cap::rename(folder, &path, new_folder, &new_path))
    }

    fn link(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let ((folder, existing), (new_folder, link)) = (self.location(arguments)?, self.location(arguments)?);
        done(cap::hard_link(folder, &existing, new_folder, &link))
    }

    fn symbolic_link(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let (target, (folder, link)) = (arguments.path()?, self.location(arguments)?);
        done(cap::symlink_contents(target, folder, link))
    }

    fn read_link(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let (folder, path) = self.location(arguments)?;
        self.keep_text(cap::read_link_contents(folder, &path)?.as_os_str().as_bytes().to_vec())
    }

    fn account_name(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let (accounts, wanted) = (system::accounts(arguments.flag()?)?, arguments.id()?);
        let (name, _) = accounts.into_iter().find(|&(_, id)| Some(id) == wanted).ok_or(Errno::NOENT)?;
        self.keep_text(name.into_bytes())
    }

    fn account_id(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let (accounts, wanted) = (system::accounts(arguments.flag()?)?, arguments.bytes()?);
        let (_, id) = accounts.into_iter().find(|(name, _)| name.as_bytes() == wanted).ok_or(Errno::NOENT)?;
        Ok(vec![id.into()])
    }

    fn read_text(&mut self, arguments: &mut Arguments<'_>) -> Results {
        let mut rest = self.text.get(arguments.next::<usize>()?..).ok_or(Errno::INVAL)?;
        done(rest.read_exact(arguments.bytes()?))
    }
}

fn done(outcome: io::Result<()>) -> Results {
    outcome.map(|()| Vec::new())
}

fn status_results(status: &Metadata) -> Vec<i64> {
    let modified = [status.mtime(), status.mtime_nsec()];
    let created = status.created().ok().and_then(|time| time.into_std().duration_since(std::time::UNIX_EPOCH).ok());
    let created = created.map_or(modified, |time| [time.as_secs().cast_signed(), time.subsec_nanos().into()]);
    let (user, group) = (status.uid().into(), status.gid().into());
    let fields = [status.dev(), status.ino(), status.mode().into(), status.nlink(), user, group, status.size()];
    let times = [[status.atime(), status.atime_nsec()], modified, [status.ctime(), status.ctime_nsec()], created];
    [&fields.map(u64::cast_signed), times.as_flattened()].concat()
}
