//! The futures that cross to JavaScript as promises.

names! { PROMISE_NAMES:
    future = "java/util/concurrent/CompletableFuture" {}
    stage = "java/util/concurrent/CompletionStage" {}
    no_value = "java/lang/Void" {}

    futures = "cortado/runtime/Futures" {
        method NEW_FUTURE = "newFuture", "()Ljava/util/concurrent/CompletableFuture;";
        method COMPLETE = "complete", "(Ljava/util/concurrent/CompletableFuture;Ljava/lang/Object;)V";
        method FAIL = "fail", "(Ljava/util/concurrent/CompletableFuture;Ljava/lang/Throwable;)V";
        method NEW_WATCHER = "newWatcher", "()Lcortado/runtime/Futures$Watcher;";
        method WATCH = "watch", "(Ljava/util/concurrent/CompletionStage;Lcortado/runtime/Futures$Watcher;)V";
        method OUTCOME = "outcome", "(Lcortado/runtime/Futures$Watcher;)Ljava/lang/Object;";
    }

    watcher = "cortado/runtime/Futures$Watcher" {}
}
