; `jsr` and `ret`, as compilers before Java 6 used them for `finally`, and as none did.
.bytecode 49.0
.class public Subroutines
.super java/lang/Object

; One subroutine for a normal exit, an early return and a handler.
.method static withFinally(I)I
    .catch all from Try to Handler using Handler
Try:
    iload_0
    ifge Divide
    bipush -7
    istore_1
    jsr Finally
    iload_1
    ireturn
Divide:
    bipush 100
    iload_0
    idiv
    istore_1
    jsr_w Finally
    iload_1
    ireturn
Handler:
    astore_1
    jsr Finally
    aload_1
    instanceof java/lang/ArithmeticException
    ireturn
Finally:
    astore_2
    ldc "finally"
    invokestatic Subroutines/show(Ljava/lang/Object;)V
    ret 2
.end method

; A slot that the subroutine leaves alone keeps the type that each caller gave it.
.method static polymorphic()V
    ldc2_w 1234567890123
    lstore_0
    jsr Count
    lload_0
    invokestatic Subroutines/show(J)V
    ldc "text"
    astore_0
    ldc 2.5
    fstore_1
    jsr Count
    aload_0
    invokestatic Subroutines/show(Ljava/lang/Object;)V
    fload_1
    invokestatic Subroutines/show(F)V
    return
Count:
    astore_3
    ldc "count"
    invokestatic Subroutines/show(Ljava/lang/Object;)V
    ret 3
.end method

; One inner subroutine returns to its caller. The other returns from both levels at once.
.method static nested(I)I
    jsr Outer
    jsr Skipping
    jsr Outer
    iload_0
    ireturn
Outer:
    astore_1
    iinc 0 3
    jsr Inner
    iinc 0 100
    ret 1
Inner:
    astore_2
    iload_0
    iconst_1
    iand
    ifeq Even
    iinc 0 1000
Even:
    ret 2
Skipping:
    astore_1
    jsr TwoLevels
    iconst_m1
    ireturn
TwoLevels:
    astore_2
    iinc 0 21
    ret 1
.end method

; The subroutine takes its argument on the stack, under the return address, and leaves its result there.
.method static onTheStack(I)I
    iload_0
    jsr Square
    iconst_1
    iadd
    jsr Square
    ireturn
Square:
    swap
    dup
    imul
    swap
    astore_1
    ret 1
.end method

; Called in a loop, and left by a jump in place of `ret`, as `break` in a `finally` is.
.method static abandoned(I)I
    iconst_0
    istore_1
Loop:
    jsr Step
    goto Loop
Step:
    astore_2
    iload_0
    ifle Done
    iload_1
    iload_0
    iadd
    istore_1
    iinc 0 -1
    ret 2
Done:
    iload_1
    ireturn
.end method

; A handler inside the subroutine, and a subroutine that drops its return address.
.method static handlerInside(I)I
    .catch java/lang/ArithmeticException from Try to Tried using Caught
    jsr Invert
    jsr Invert
    jsr NeverReturns
NeverReturns:
    pop
    iload_0
    ireturn
Invert:
    astore_1
Try:
    bipush 60
    iload_0
    idiv
    istore_0
Tried:
    ret 1
Caught:
    pop
    bipush 7
    istore_0
    goto Tried
.end method

.method public static main([Ljava/lang/String;)V
    bipush -1
    invokestatic Subroutines/withFinally(I)I
    invokestatic Subroutines/show(I)V
    bipush 0
    invokestatic Subroutines/withFinally(I)I
    invokestatic Subroutines/show(I)V
    bipush 7
    invokestatic Subroutines/withFinally(I)I
    invokestatic Subroutines/show(I)V
    invokestatic Subroutines/polymorphic()V
    bipush 0
    invokestatic Subroutines/nested(I)I
    invokestatic Subroutines/show(I)V
    bipush 1
    invokestatic Subroutines/nested(I)I
    invokestatic Subroutines/show(I)V
    bipush 3
    invokestatic Subroutines/onTheStack(I)I
    invokestatic Subroutines/show(I)V
    bipush 0
    invokestatic Subroutines/abandoned(I)I
    invokestatic Subroutines/show(I)V
    bipush 10
    invokestatic Subroutines/abandoned(I)I
    invokestatic Subroutines/show(I)V
    bipush 0
    invokestatic Subroutines/handlerInside(I)I
    invokestatic Subroutines/show(I)V
    bipush 7
    invokestatic Subroutines/handlerInside(I)I
    invokestatic Subroutines/show(I)V
    bipush 100
    invokestatic Subroutines/handlerInside(I)I
    invokestatic Subroutines/show(I)V
    return
.end method

.method static show(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.method static show(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method

.method static show(F)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    fload_0
    invokevirtual java/io/PrintStream/println(F)V
    return
.end method

.method static show(Ljava/lang/Object;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    return
.end method
