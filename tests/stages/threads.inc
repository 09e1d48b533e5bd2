// The runtime's side of threads, as the back end sees it. The hooks that it calls are imports here.
class Rt
static Rt.switching: int
static Rt.firstRoot: int
method Rt.suspend() import "rt" "suspend" suspends
method Rt.unused()
method Rt.skips(): int import "rt" "skips"
method Rt.saveInt(int) import "rt" "saveInt"
method Rt.saveLong(long) import "rt" "saveLong"
method Rt.saveObject(java/lang/Object?) import "rt" "saveObject"
method Rt.loadInt(): int import "rt" "loadInt"
method Rt.loadLong(): long import "rt" "loadLong"
method Rt.loadObject(): java/lang/Object? import "rt" "loadObject"
method Rt.takeInt(): int import "rt" "takeInt"
method Rt.takeLong(): long import "rt" "takeLong"
method Rt.takeObject(): java/lang/Object? import "rt" "takeObject"
method Rt.endFrame(int, int) import "rt" "endFrame"
hook threads Rt.skips
hook threads Rt.saveInt
hook threads Rt.saveLong
hook threads Rt.saveObject
hook threads Rt.loadInt
hook threads Rt.loadLong
hook threads Rt.loadObject
hook threads Rt.takeInt
hook threads Rt.takeLong
hook threads Rt.takeObject
hook threads Rt.endFrame
threads {
    switching: Rt.switching
    first_root: Rt.firstRoot
    suspend: Rt.suspend
    resume: Rt.unused
    holds: Rt.unused
    enter_monitor: Rt.unused
    exit_monitor: Rt.unused
    enter_initializer: Rt.unused
    exit_initializer: Rt.unused
    tick: Rt.unused
    charge: Rt.unused
    start_saving: Rt.unused
    give: Rt.unused, Rt.unused, Rt.unused
    begin: Rt.unused
    pin: Rt.unused
    unpin: Rt.unused
    adopt: Rt.unused
    skips: Rt.skips
    save: Rt.saveInt, Rt.saveLong, Rt.saveObject
    load: Rt.loadInt, Rt.loadLong, Rt.loadObject
    take: Rt.takeInt, Rt.takeLong, Rt.takeObject
    save_roots: Rt.unused
    load_roots: Rt.unused
    end_frame: Rt.endFrame
}
