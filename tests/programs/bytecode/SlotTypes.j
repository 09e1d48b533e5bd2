; Local-variable slots that change their type, and values that are wider than their declared type.
.bytecode 61.0
.class public SlotTypes
.super java/lang/Object

.field static flag Z
.field static small B
.field static letter C

.method static everyType(I)V
    iload_0
    invokestatic SlotTypes/show(I)V
    ldc2_w -1
    lstore_0
    lload_0
    invokestatic SlotTypes/show(J)V
    ; This takes the second half of the long.
    ldc 1.5
    fstore_1
    ldc "reference"
    astore_0
    aload_0
    invokestatic SlotTypes/show(Ljava/lang/Object;)V
    fload_1
    f2d
    dstore_1
    ; And this long takes the first half of the double.
    dload_1
    dup2
    d2l
    lstore_0
    invokestatic SlotTypes/show(D)V
    lload_0
    invokestatic SlotTypes/show(J)V
    return
.end method

; Slot 1 is an int at the top of the loop and a string at the bottom. Slot 2 differs by path and is then unusable.
.method static inALoop(I)I
    iconst_1
    istore_1
Loop:
    iload_1
    iload_0
    imul
    invokestatic java/lang/String/valueOf(I)Ljava/lang/String;
    astore_1
    iload_0
    iconst_1
    iand
    ifeq Even
    dconst_1
    dstore_2
    goto Joined
Even:
    aload_1
    astore_2
Joined:
    aload_1
    invokevirtual java/lang/String/hashCode()I
    istore_1
    iinc 0 -1
    iload_0
    ifgt Loop
    iload_1
    ireturn
.end method

; Two classes meet as their common superclass, and two arrays as an array of that.
.method static joined(I)Ljava/lang/Object;
    iload_0
    ifeq Longs
    iconst_1
    anewarray java/lang/Integer
    astore_1
    iload_0
    invokestatic java/lang/Integer/valueOf(I)Ljava/lang/Integer;
    astore_0
    goto Joined
Longs:
    iconst_1
    anewarray java/lang/Long
    astore_1
    ldc2_w 99
    invokestatic java/lang/Long/valueOf(J)Ljava/lang/Long;
    astore_0
Joined:
    aload_1
    iconst_0
    aload_0
    aastore
    aload_1
    iconst_0
    aaload
    invokevirtual java/lang/Number/doubleValue()D
    invokestatic java/lang/Double/valueOf(D)Ljava/lang/Double;
    areturn
.end method

; The verifier takes any reference for an interface, so the check falls to the call.
.method static asInterface(Ljava/lang/Object;)I
    .catch java/lang/IncompatibleClassChangeError from Try to Caught using Caught
Try:
    aload_0
    invokeinterface java/lang/CharSequence/length()I
    ireturn
Caught:
    pop
    iconst_m1
    ireturn
.end method

; A constructor that keeps the unfinished `this` in another slot, and reuses slot 0.
.method <init>()V
    aload_0
    astore_1
    bipush 42
    istore_0
    aload_1
    invokespecial java/lang/Object/<init>()V
    iload_0
    invokestatic SlotTypes/show(I)V
    return
.end method

; Stores and returns narrow an int to their declared type.
.method static narrowed(I)B
    iload_0
    putstatic SlotTypes/flag Z
    getstatic SlotTypes/flag Z
    invokestatic SlotTypes/show(I)V
    iload_0
    putstatic SlotTypes/small B
    getstatic SlotTypes/small B
    invokestatic SlotTypes/show(I)V
    iload_0
    putstatic SlotTypes/letter C
    getstatic SlotTypes/letter C
    invokestatic SlotTypes/show(I)V
    iconst_1
    newarray boolean
    dup
    iconst_0
    iload_0
    bastore
    iconst_0
    baload
    invokestatic SlotTypes/show(I)V
    iload_0
    ireturn
.end method

.method public static main([Ljava/lang/String;)V
    bipush 9
    invokestatic SlotTypes/everyType(I)V
    bipush 1
    invokestatic SlotTypes/inALoop(I)I
    invokestatic SlotTypes/show(I)V
    bipush 6
    invokestatic SlotTypes/inALoop(I)I
    invokestatic SlotTypes/show(I)V
    bipush 0
    invokestatic SlotTypes/joined(I)Ljava/lang/Object;
    invokestatic SlotTypes/show(Ljava/lang/Object;)V
    bipush 4
    invokestatic SlotTypes/joined(I)Ljava/lang/Object;
    invokestatic SlotTypes/show(Ljava/lang/Object;)V
    ldc "four"
    invokestatic SlotTypes/asInterface(Ljava/lang/Object;)I
    invokestatic SlotTypes/show(I)V
    new SlotTypes
    dup
    invokespecial SlotTypes/<init>()V
    invokestatic SlotTypes/asInterface(Ljava/lang/Object;)I
    invokestatic SlotTypes/show(I)V
    bipush -2
    invokestatic SlotTypes/narrowed(I)B
    invokestatic SlotTypes/show(I)V
    ldc 65921
    invokestatic SlotTypes/narrowed(I)B
    invokestatic SlotTypes/show(I)V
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
