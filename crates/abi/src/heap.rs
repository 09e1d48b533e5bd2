//! The collector of the linear heap.

names! { HEAP_NAMES:
    heap_settings = "cortado/runtime/heap/Heap" {
        field LIMIT = "limit";
        field IS_STRESSED = "isStressed";
    }

    nursery = "cortado/runtime/heap/Allocator" {
        field TOP = "top";
        field LIMIT = "limit";
    }

    /// What the back end's code calls.
    heap_entries = "cortado/runtime/heap/Entries" {
        method NEW_OBJECT = "newObject", "(I)I";
        method NEW_ARRAY = "newArray", "(II)I";
        method ALLOCATE = "allocate", "(I)I";
        method COPY_OBJECT = "copyObject", "(Ljava/lang/Object;)I";
        method RECORD_STORE = "recordStore", "(II)V";
        method RECORD_RANGE = "recordRange", "(II)V";
        method FILL = "fill", "(IIJI)V";
        method GROW_BELOW = "growBelow", "(I)I";
        method COLLECT = "collect", "()V";
        method CLEAR = "clear", "(Ljava/lang/Object;)V";
        method USED_BYTES = "usedBytes", "()I";
        method TOTAL_BYTES = "totalBytes", "()I";
    }

    /// The table through which JavaScript refers to objects.
    heap_handles = "cortado/runtime/heap/Handles" {
        method OPEN = "open", "(Ljava/lang/Object;)I";
        method RESOLVE = "resolve", "(I)Ljava/lang/Object;";
        method TAKE_ANSWER = "takeAnswer", "()Ljava/lang/Object;";
        method CLOSE = "close", "(IZ)V";
        method REOPEN = "reopen", "(I)Z";
        method NEXT_DEAD = "nextDead", "()I";
        method ANSWER = "answer", "(IZ)V";
    }
}
