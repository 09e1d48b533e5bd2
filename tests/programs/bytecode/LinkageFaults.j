; Classes that were compiled against other versions of each other. Each fault shows only when its instruction runs.
.bytecode 61.0
.class public LinkageFaults
.super java/lang/Object

.method static attempt(I)V
    iload_0
    tableswitch 0
        Case0
        Case1
        Case2
        Case3
        Case4
        Case5
        Case6
        Case7
        Case8
        Case9
        Case10
        Case11
        Case12
        Case13
        Case14
        Case15
        Case16
        default : Done
Case0: ; A class is missing.
    new Gone
    pop
    return
Case1: ; A field is missing, or has another type.
    getstatic Other/count J
    pop2
    return
Case2: ; A method is missing.
    invokestatic Other/gone()V
    return
Case3: ; A static field is used as an instance field.
    new Other
    dup
    invokespecial Other/<init>()V
    getfield Other/count I
    pop
    return
Case4: ; An instance method is called as a static one.
    invokestatic Other/run()V
    return
Case5: ; An interface is named as a class.
    new Other
    dup
    invokespecial Other/<init>()V
    invokevirtual Left/greet()V
    return
Case6: ; An abstract class is instantiated.
    new java/lang/Number
    pop
    return
Case7: ; A private field of another class.
    getstatic Other/secret I
    pop
    return
Case8: ; A class that is not public, in another package.
    ldc java/lang/AbstractStringBuilder
    pop
    return
Case9: ; The final field of another class.
    iconst_1
    putstatic Other/FIXED I
    return
Case10: ; The same of its own, outside the initialiser.
    invokestatic Other/changeStatic()V
    return
Case11: ; And outside a constructor.
    new Other
    dup
    invokespecial Other/<init>()V
    invokevirtual Other/changeField()V
    return
Case12: ; An old class file may do that, and the store counts.
    invokestatic Old/change()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    getstatic Old/FIXED I
    invokevirtual java/io/PrintStream/println(I)V
    return
Case13: ; The receiver does not implement the interface.
    new Other
    dup
    invokespecial Other/<init>()V
    invokeinterface java/lang/AutoCloseable/close()V 1
    return
Case14: ; It does, but lacks the method.
    new Other
    dup
    invokespecial Other/<init>()V
    invokeinterface java/io/Flushable/flush()V 1
    return
Case15: ; It has the method, but not in public.
    new Other
    dup
    invokespecial Other/<init>()V
    invokeinterface java/lang/Runnable/run()V 1
    return
Case16: ; It inherits two defaults. Releases of HotSpot differ on `invokeinterface` here.
    new Other
    dup
    invokespecial Other/<init>()V
    invokevirtual Other/greet()V
    return
Done:
    return
.end method

.method public static main([Ljava/lang/String;)V
    .catch java/lang/LinkageError from Start to End using Failed
    iconst_0
    istore_1
Start:
    iload_1
    invokestatic LinkageFaults/attempt(I)V
End:
    ldc "no error"
    goto Print
Failed:
    invokevirtual java/lang/Object/getClass()Ljava/lang/Class;
Print:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    swap
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    iinc 1 1
    iload_1
    bipush 17
    if_icmplt Start
    return
.end method

.bytecode 61.0
.class Other
.super java/lang/Object
.implements java/lang/Runnable
.implements java/io/Flushable
.implements Left
.implements Right

.field static count I
.field private static secret I
.field static final FIXED I
.field final own I

.method <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method run()V
    return
.end method

.method static changeStatic()V
    iconst_1
    putstatic Other/FIXED I
    return
.end method

.method changeField()V
    aload_0
    iconst_1
    putfield Other/own I
    return
.end method

.bytecode 52.0
.class Old
.super java/lang/Object

.field static final FIXED I

.method static change()V
    bipush 7
    putstatic Old/FIXED I
    return
.end method

.bytecode 61.0
.interface abstract Left
.super java/lang/Object

.method public greet()V
    return
.end method

.bytecode 61.0
.interface abstract Right
.super java/lang/Object

.method public greet()V
    return
.end method
