package cortado.runtime.files;

import cortado.runtime.host.HostException;
import cortado.runtime.host.HostFiles;
import java.io.IOException;
import java.nio.file.ProviderMismatchException;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.Objects;

/** A user or group of the host. As on HotSpot, one without a name goes by its ID in decimal. */
class Account implements UserPrincipal {
    private final int id;

    Account(int id) {
        this.id = id;
    }

    static int idOf(UserPrincipal principal, boolean isGroup) throws IOException {
        if (!(Objects.requireNonNull(principal) instanceof Account account)) {
            throw new ProviderMismatchException();
        }
        if (account.isGroup() != isGroup) {
            throw new IOException("'owner' parameter can't be a group");
        }
        return account.id;
    }

    private boolean isGroup() {
        return this instanceof Group;
    }

    @Override
    public String getName() {
        try {
            return HostFiles.accountName(isGroup(), id);
        } catch (HostException hasNoName) {
            return Integer.toString(id);
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Account account && id == account.id && isGroup() == account.isGroup();
    }

    @Override
    public int hashCode() {
        return id;
    }

    @Override
    public String toString() {
        return getName();
    }

    static final class Group extends Account implements GroupPrincipal {
        Group(int id) {
            super(id);
        }
    }

    static final class Lookup extends UserPrincipalLookupService {
        @Override
        public UserPrincipal lookupPrincipalByName(String name) throws IOException {
            return new Account(find(false, name));
        }

        @Override
        public GroupPrincipal lookupPrincipalByGroupName(String name) throws IOException {
            return new Group(find(true, name));
        }

        private static int find(boolean isGroup, String name) throws IOException {
            try {
                return HostFiles.accountId(isGroup, name);
            } catch (HostException e) {
                if (e.number != HostException.NO_ENTRY) {
                    throw e.asIoException();
                }
            }
            try {
                return Integer.parseInt(name);
            } catch (NumberFormatException e) {
                throw new UserPrincipalNotFoundException(name);
            }
        }
    }
}
