; Loops with more than one entry, which no structured statement can express.
.bytecode 61.0
.class public IrreducibleLoops
.super java/lang/Object

.method static twoEntries(I)I
    iconst_0
    istore_1
    iload_0
    iconst_1
    iand
    ifne Odd
Even:
    iload_1
    iconst_3
    imul
    istore_1
    iinc 0 -1
    iload_0
    ifle Done
Odd:
    iinc 1 5
    iinc 0 -1
    iload_0
    ifgt Even
Done:
    iload_1
    ireturn
.end method

; Duff's device: a switch into the middle of an unrolled loop.
.method static duff(I)J
    lconst_1
    lstore_1
    iload_0
    iconst_3
    irem
    tableswitch 1 2
        One
        Two
        default : Three
Three:
    lload_1
    ldc2_w 31
    lmul
    lstore_1
Two:
    lload_1
    iload_0
    i2l
    ladd
    lstore_1
One:
    lload_1
    lload_1
    iconst_3
    lshl
    lxor
    lstore_1
    iinc 0 -3
    iload_0
    ifgt Three
    lload_1
    lreturn
.end method

; Every state can be entered from outside and from every other. The digits of the argument choose the way.
.method static stateMachine(I)Ljava/lang/String;
    ldc ""
    astore_1
    iload_0
    bipush 10
    irem
    lookupswitch
        1 : A
        2 : B
        3 : C
        default : Done
A:
    aload_1
    ldc "a"
    invokevirtual java/lang/String/concat(Ljava/lang/String;)Ljava/lang/String;
    astore_1
    iload_0
    bipush 10
    idiv
    istore_0
    iload_0
    bipush 10
    irem
    lookupswitch
        1 : A
        2 : B
        3 : C
        default : Done
B:
    aload_1
    ldc "b"
    invokevirtual java/lang/String/concat(Ljava/lang/String;)Ljava/lang/String;
    astore_1
    iload_0
    bipush 10
    idiv
    istore_0
    iload_0
    bipush 10
    irem
    lookupswitch
        1 : A
        2 : B
        3 : C
        default : Done
C:
    aload_1
    ldc "c"
    invokevirtual java/lang/String/concat(Ljava/lang/String;)Ljava/lang/String;
    astore_1
    iload_0
    bipush 10
    idiv
    istore_0
    iload_0
    bipush 10
    irem
    lookupswitch
        1 : A
        2 : B
        3 : C
        default : Done
Done:
    aload_1
    areturn
.end method

; An inner loop that is entered from outside the outer one, with a handler that leads into both.
.method static intoTheInnerLoop(I)I
    .catch java/lang/ArithmeticException from Try to Tried using Caught
    iconst_0
    istore_1
    iconst_2
    istore_2
    iload_0
    iconst_4
    if_icmpgt Inner
Outer:
    iconst_4
    istore_2
Inner:
    iinc 2 -1
Try:
    iload_1
    bipush 60
    iload_2
    iload_0
    isub
    idiv
    iadd
    istore_1
Tried:
    iload_2
    ifgt Inner
    iinc 0 -1
    iload_0
    ifgt Outer
    iload_1
    ireturn
Caught:
    pop
    iinc 1 1000
    iinc 0 -1
    iload_0
    iconst_1
    iand
    ifeq Outer
    goto Inner
.end method

.method public static main([Ljava/lang/String;)V
    bipush 0
    invokestatic IrreducibleLoops/twoEntries(I)I
    invokestatic IrreducibleLoops/show(I)V
    bipush 1
    invokestatic IrreducibleLoops/twoEntries(I)I
    invokestatic IrreducibleLoops/show(I)V
    bipush 6
    invokestatic IrreducibleLoops/twoEntries(I)I
    invokestatic IrreducibleLoops/show(I)V
    bipush 7
    invokestatic IrreducibleLoops/twoEntries(I)I
    invokestatic IrreducibleLoops/show(I)V
    bipush 1
    invokestatic IrreducibleLoops/duff(I)J
    invokestatic IrreducibleLoops/show(J)V
    bipush 2
    invokestatic IrreducibleLoops/duff(I)J
    invokestatic IrreducibleLoops/show(J)V
    bipush 3
    invokestatic IrreducibleLoops/duff(I)J
    invokestatic IrreducibleLoops/show(J)V
    bipush 40
    invokestatic IrreducibleLoops/duff(I)J
    invokestatic IrreducibleLoops/show(J)V
    bipush 0
    invokestatic IrreducibleLoops/stateMachine(I)Ljava/lang/String;
    invokestatic IrreducibleLoops/show(Ljava/lang/Object;)V
    bipush 1
    invokestatic IrreducibleLoops/stateMachine(I)Ljava/lang/String;
    invokestatic IrreducibleLoops/show(Ljava/lang/Object;)V
    ldc 321
    invokestatic IrreducibleLoops/stateMachine(I)Ljava/lang/String;
    invokestatic IrreducibleLoops/show(Ljava/lang/Object;)V
    ldc 223311
    invokestatic IrreducibleLoops/stateMachine(I)Ljava/lang/String;
    invokestatic IrreducibleLoops/show(Ljava/lang/Object;)V
    ldc 13132
    invokestatic IrreducibleLoops/stateMachine(I)Ljava/lang/String;
    invokestatic IrreducibleLoops/show(Ljava/lang/Object;)V
    bipush 1
    invokestatic IrreducibleLoops/intoTheInnerLoop(I)I
    invokestatic IrreducibleLoops/show(I)V
    bipush 3
    invokestatic IrreducibleLoops/intoTheInnerLoop(I)I
    invokestatic IrreducibleLoops/show(I)V
    bipush 6
    invokestatic IrreducibleLoops/intoTheInnerLoop(I)I
    invokestatic IrreducibleLoops/show(I)V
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

.method static show(Ljava/lang/Object;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    return
.end method
