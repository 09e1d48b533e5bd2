package cortado.runtime.files;

import cortado.runtime.host.FileStatus;
import cortado.runtime.host.HostException;
import cortado.runtime.host.HostFiles;
import java.io.IOException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.UserPrincipal;
import java.util.Set;

/** The permissions and owners of a file, on a host that has them. */
final class PosixView extends AttributeView implements PosixFileAttributeView {
    private final String name;

    PosixView(String name, Path path, LinkOption[] options) {
        super(path, options);
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public PosixFileAttributes readAttributes() throws IOException {
        return new PosixValues(status());
    }

    @Override
    public void setPermissions(Set<PosixFilePermission> permissions) throws IOException {
        setMode(PermissionBits.of(permissions));
    }

    void setMode(int mode) throws IOException {
        try {
            // A link has no permissions of its own, and the host would change those of its target.
            if (!followsLink && status().isLink()) {
                throw new HostException(HostException.LOOP);
            }
            HostFiles.setPermissions(HostPath.textOf(path), mode & 07777);
        } catch (HostException e) {
            throw Failures.of(e, path);
        }
    }

    @Override
    public UserPrincipal getOwner() throws IOException {
        return readAttributes().owner();
    }

    @Override
    public void setOwner(UserPrincipal owner) throws IOException {
        setIds(Account.idOf(owner, false), HostFiles.UNCHANGED);
    }

    @Override
    public void setGroup(GroupPrincipal group) throws IOException {
        setIds(HostFiles.UNCHANGED, Account.idOf(group, true));
    }

    void setIds(int user, int group) throws IOException {
        try {
            HostFiles.setOwner(HostPath.textOf(path), followsLink, user, group);
        } catch (HostException e) {
            throw Failures.of(e, path);
        }
    }

    static final class PosixValues extends Values implements PosixFileAttributes {
        PosixValues(FileStatus status) {
            super(status);
        }

        @Override
        public UserPrincipal owner() {
            return new Account(status.user);
        }

        @Override
        public GroupPrincipal group() {
            return new Account.Group(status.group);
        }

        @Override
        public Set<PosixFilePermission> permissions() {
            return PermissionBits.toSet(status.mode);
        }
    }
}
