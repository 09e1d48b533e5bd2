; Call sites and constants with bootstrap methods of their own, as compilers of other languages write them.
.bytecode 61.0
.class public CustomCallSites
.super java/lang/Object

.field static count I

.bootstrap Bound invokestatic CustomCallSites/bound(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;
    methodhandle invokestatic java/lang/Math/max(II)I
    7
.end bootstrap

.bootstrap Named invokestatic CustomCallSites/named(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;
.end bootstrap

.bootstrap Seconds invokestatic java/lang/invoke/ConstantBootstraps/enumConstant(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Enum;
.end bootstrap

.bootstrap Listed invokestatic java/lang/invoke/ConstantBootstraps/invoke(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;Ljava/lang/invoke/MethodHandle;[Ljava/lang/Object;)Ljava/lang/Object;
    methodhandle invokestatic java/util/Arrays/asList([Ljava/lang/Object;)Ljava/util/List;
    dynamic SECONDS Ljava/util/concurrent/TimeUnit; Seconds
    2.5
    methodtype (I)V
.end bootstrap

; Has no effect, so it can run at build time.
.method static varargs bound(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;
    new java/lang/invoke/ConstantCallSite
    dup
    aload_3
    iconst_0
    aload 4
    invokestatic java/lang/invoke/MethodHandles/insertArguments(Ljava/lang/invoke/MethodHandle;I[Ljava/lang/Object;)Ljava/lang/invoke/MethodHandle;
    aload_2
    invokevirtual java/lang/invoke/MethodHandle/asType(Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/MethodHandle;
    invokespecial java/lang/invoke/ConstantCallSite/<init>(Ljava/lang/invoke/MethodHandle;)V
    areturn
.end method

; Prints, so it must run at the first call.
.method static named(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;
    aload_1
    invokestatic CustomCallSites/show(Ljava/lang/Object;)V
    new java/lang/invoke/MutableCallSite
    dup
    aload_0
    aload_0
    invokevirtual java/lang/invoke/MethodHandles$Lookup/lookupClass()Ljava/lang/Class;
    aload_1
    aload_2
    invokevirtual java/lang/invoke/MethodHandles$Lookup/findStatic(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/MethodHandle;
    invokespecial java/lang/invoke/MutableCallSite/<init>(Ljava/lang/invoke/MethodHandle;)V
    areturn
.end method

.method static calls()V
    iconst_3
    invokedynamic atLeast(I)Ljava/lang/Object; Bound
    invokestatic CustomCallSites/show(Ljava/lang/Object;)V
    ldc "through a mutable site"
    invokedynamic show(Ljava/lang/Object;)V Named
Start:
    invokedynamic absent()V Named
End:
    return
Failed:
    invokevirtual java/lang/Object/getClass()Ljava/lang/Class;
    invokestatic CustomCallSites/show(Ljava/lang/Object;)V
    return
.catch java/lang/LinkageError from Start to End using Failed
.end method

.method public static main([Ljava/lang/String;)V
    invokestatic CustomCallSites/calls()V
    invokestatic CustomCallSites/calls()V
    ldc dynamic list Ljava/util/List; Listed
    invokestatic CustomCallSites/show(Ljava/lang/Object;)V
    ldc methodhandle putstatic CustomCallSites/count I
    bipush 9
    invokevirtual java/lang/invoke/MethodHandle/invokeExact(I)V
    getstatic CustomCallSites/count I
    invokestatic java/lang/Integer/valueOf(I)Ljava/lang/Integer;
    invokestatic CustomCallSites/show(Ljava/lang/Object;)V
    return
.end method

.method static show(Ljava/lang/Object;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    return
.end method
