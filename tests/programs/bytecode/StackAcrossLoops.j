; Values that stay on the operand stack across jumps, where javac would use locals.
.bytecode 61.0
.class public StackAcrossLoops
.super java/lang/Object

; The whole state of the loop is on the stack.
.method static factorial(I)J
    lconst_1
    iload_0
Loop:
    dup
    ifle Done
    dup_x2
    i2l
    lmul
    dup2_x1
    pop2
    iconst_1
    isub
    goto Loop
Done:
    pop
    lreturn
.end method

; The two values change places on each round, so the copies at the back edge must be made at the same time.
.method static swapping(I)I
    iconst_3
    bipush 8
    goto Test
Loop:
    swap
    iinc 0 -1
Test:
    iload_0
    ifgt Loop
    bipush 10
    imul
    iadd
    ireturn
.end method

; An object that is not yet constructed waits under a loop, and is constructed on one of two paths.
.method static unconstructed(I)Ljava/lang/Object;
    new java/lang/StringBuilder
    dup
    ldc ""
Loop:
    ldc "ab"
    invokevirtual java/lang/String/concat(Ljava/lang/String;)Ljava/lang/String;
    iinc 0 -2
    iload_0
    ifgt Loop
    iload_0
    ifeq Even
    invokespecial java/lang/StringBuilder/<init>(Ljava/lang/String;)V
    goto Done
Even:
    invokevirtual java/lang/String/length()I
    invokespecial java/lang/StringBuilder/<init>(I)V
Done:
    bipush 33
    invokevirtual java/lang/StringBuilder/append(C)Ljava/lang/StringBuilder;
    areturn
.end method

; A value on the stack keeps what the local held when it was loaded. The reference changes its class in the loop.
.method static throughASwitch(I)V
    iload_0
    ldc2_w 0.5
    aconst_null
Loop:
    iinc 0 -1
    iload_0
    tableswitch 0 2
        Boxed
        Text
        Loop
        default : Done
Boxed:
    invokestatic StackAcrossLoops/show(Ljava/lang/Object;)V
    dup2
    dadd
    iload_0
    invokestatic java/lang/Integer/valueOf(I)Ljava/lang/Integer;
    goto Loop
Text:
    invokestatic StackAcrossLoops/show(Ljava/lang/Object;)V
    ldc "text"
    goto Loop
Done:
    invokestatic StackAcrossLoops/show(Ljava/lang/Object;)V
    invokestatic StackAcrossLoops/show(D)V
    invokestatic StackAcrossLoops/show(I)V
    return
.end method

.method public static main([Ljava/lang/String;)V
    ; This stays under everything, and is still there at the return.
    ldc "left over"
    bipush 0
    invokestatic StackAcrossLoops/factorial(I)J
    invokestatic StackAcrossLoops/show(J)V
    bipush 5
    invokestatic StackAcrossLoops/factorial(I)J
    invokestatic StackAcrossLoops/show(J)V
    bipush 20
    invokestatic StackAcrossLoops/factorial(I)J
    invokestatic StackAcrossLoops/show(J)V
    bipush 0
    invokestatic StackAcrossLoops/swapping(I)I
    invokestatic StackAcrossLoops/show(I)V
    bipush 1
    invokestatic StackAcrossLoops/swapping(I)I
    invokestatic StackAcrossLoops/show(I)V
    bipush 4
    invokestatic StackAcrossLoops/swapping(I)I
    invokestatic StackAcrossLoops/show(I)V
    bipush 7
    invokestatic StackAcrossLoops/swapping(I)I
    invokestatic StackAcrossLoops/show(I)V
    bipush 4
    invokestatic StackAcrossLoops/unconstructed(I)Ljava/lang/Object;
    invokestatic StackAcrossLoops/show(Ljava/lang/Object;)V
    bipush 5
    invokestatic StackAcrossLoops/unconstructed(I)Ljava/lang/Object;
    invokestatic StackAcrossLoops/show(Ljava/lang/Object;)V
    iconst_3
    invokestatic StackAcrossLoops/throughASwitch(I)V
    iconst_0
    invokestatic StackAcrossLoops/throughASwitch(I)V
    dup
    invokestatic StackAcrossLoops/show(Ljava/lang/Object;)V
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

.method static show(D)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    dload_0
    invokevirtual java/io/PrintStream/println(D)V
    return
.end method

.method static show(Ljava/lang/Object;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    return
.end method
