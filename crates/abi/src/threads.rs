//! The scheduler. These classes can be linked only into a program with threads.

names! { THREAD_NAMES:
    frames = "cortado/runtime/threads/Frames" {
        field SWITCHING = "switching";
        field FIRST_ROOT = "firstRoot";
        method SUSPEND = "suspend", "()V";
        method RESUME = "resume", "()V";
        method START_SAVING = "startSaving", "()V";
        method SKIPS = "skips", "()Z";
        method END_FRAME = "endFrame", "(II)V";
        method SAVE_ROOTS = "saveRoots", "(I)V";
        method LOAD_ROOTS = "loadRoots", "(I)V";
        method SAVE_INT = "saveInt", "(I)V";
        method SAVE_LONG = "saveLong", "(J)V";
        method SAVE_OBJECT = "saveObject", "(Ljava/lang/Object;)V";
        method LOAD_INT = "loadInt", "()I";
        method LOAD_LONG = "loadLong", "()J";
        method LOAD_OBJECT = "loadObject", "()Ljava/lang/Object;";
        method GIVE_INT = "giveInt", "(I)V";
        method GIVE_LONG = "giveLong", "(J)V";
        method GIVE_OBJECT = "giveObject", "(Ljava/lang/Object;)V";
        method TAKE_INT = "takeInt", "()I";
        method TAKE_LONG = "takeLong", "()J";
        method TAKE_OBJECT = "takeObject", "()Ljava/lang/Object;";
    }

    scheduler = "cortado/runtime/threads/Scheduler" {
        method TICK = "tick", "()V";
        method PIN = "pin", "()V";
    }

    preemption = "cortado/runtime/threads/Preemption" {
        method CHARGE = "charge", "(I)V";
    }

    life_cycle =  "cortado/runtime/threads/LifeCycle" {
        method BEGIN = "begin", "()V";
        method BEGIN_MAIN = "beginMain", "()V";
        method BEGIN_CALL = "beginCall", "()V";
        method END = "end", "()V";
        method UNPIN = "unpin", "()V";
        method ADOPT = "adopt", "()V";
    }

    callback = "cortado/runtime/threads/Callback" {
        method ENTER = "enter", "()V";
        method LEAVE = "leave", "()V";
        method FAIL = "fail", "(Ljava/lang/Throwable;)V";
    }

    monitor = "cortado/runtime/threads/Monitor" {
        method ENTER = "enter", "(Ljava/lang/Object;)V";
        method EXIT = "exit", "(Ljava/lang/Object;)V";
        method HOLDS = "holds", "(Ljava/lang/Object;)Z";
    }

    class_locks = "cortado/runtime/threads/ClassLocks" {
        method LOCK = "lock", "(I)V";
        method UNLOCK = "unlock", "(I)V";
    }

    event_loop = "cortado/runtime/threads/EventLoop" {
        method TURN = "turn", "()V";
        method GIVE_UP = "giveUp", "()V";
        method ABANDON = "abandon", "()V";
        method SETTLED = "settled", "(I)V";
        method NEW_TICKET = "newTicket", "()I";
        method AWAIT = "await", "(I)V";
    }
}
