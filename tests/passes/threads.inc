// The runtime's side of threads. The hooks have no code, so they need not be roots. Each test declares `Rt.charge`
// itself: threads are preempted only if that hook calls `Rt.suspend`.
class Rt
static Rt.switching: int
static Rt.firstRoot: int
method Rt.suspend() suspends
method Rt.resume()
method Rt.holds(java/lang/Object): int
method Rt.enterMonitor(java/lang/Object)
method Rt.exitMonitor(java/lang/Object)
method Rt.enterInitializer(int)
method Rt.exitInitializer(int)
method Rt.tick()
method Rt.saveInt(int)
method Rt.saveLong(long)
method Rt.saveObject(java/lang/Object?)
method Rt.loadInt(): int
method Rt.loadLong(): long
method Rt.loadObject(): java/lang/Object?
method Rt.giveInt(int)
method Rt.giveLong(long)
method Rt.giveObject(java/lang/Object?)
method Rt.takeInt(): int
method Rt.takeLong(): long
method Rt.takeObject(): java/lang/Object?
method Rt.startSaving()
method Rt.skips(): int
method Rt.saveRoots(int)
method Rt.loadRoots(int)
method Rt.endFrame(int, int)
method Rt.begin()
method Rt.pin()
method Rt.unpin()
method Rt.adopt()
threads {
    switching: Rt.switching
    first_root: Rt.firstRoot
    suspend: Rt.suspend
    resume: Rt.resume
    holds: Rt.holds
    enter_monitor: Rt.enterMonitor
    exit_monitor: Rt.exitMonitor
    enter_initializer: Rt.enterInitializer
    exit_initializer: Rt.exitInitializer
    tick: Rt.tick
    charge: Rt.charge
    start_saving: Rt.startSaving
    give: Rt.giveInt, Rt.giveLong, Rt.giveObject
    begin: Rt.begin
    pin: Rt.pin
    unpin: Rt.unpin
    adopt: Rt.adopt
    skips: Rt.skips
    save: Rt.saveInt, Rt.saveLong, Rt.saveObject
    load: Rt.loadInt, Rt.loadLong, Rt.loadObject
    take: Rt.takeInt, Rt.takeLong, Rt.takeObject
    save_roots: Rt.saveRoots
    load_roots: Rt.loadRoots
    end_frame: Rt.endFrame
}
