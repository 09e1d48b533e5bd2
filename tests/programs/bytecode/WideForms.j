; The `wide` prefix and the other long encodings, with slots up to the last that a method can have.
.bytecode 49.0
.class public WideForms
.super java/lang/Object

.method static highSlots(I)V
    iload_0
    istore 256
    ldc2_w -9000000000
    lstore 300
    ldc_w 0.125
    fstore 1000
    ldc2_w 1.0e100
    dstore 65533
    ldc_w "far"
    astore 40000
    iinc 256 32767
    iinc 256 -32768
    iinc 256 1000
    iload 256
    invokestatic WideForms/show(I)V
    lload 300
    invokestatic WideForms/show(J)V
    fload 1000
    invokestatic WideForms/show(F)V
    dload 65533
    invokestatic WideForms/show(D)V
    aload 40000
    invokestatic WideForms/show(Ljava/lang/Object;)V
    ; Slot 256 must not have been taken for slot 0.
    iload_0
    invokestatic WideForms/show(I)V
    return
.end method

; Each slot is written in one encoding and read in another. The long straddles the end of the one-byte slots.
.method static needlessly(I)J
    iload_w 0
    istore_w 1
    iinc_w 1 1
    iload 1
    i2l
    lstore 255
    goto_w Call
Double:
    astore_w 700
    lload_w 255
    dup2
    ladd
    lstore_w 255
    ret 700
Call:
    jsr_w Double
    jsr Double
    lload 255
    iload_1
    i2l
    ladd
    lreturn
.end method

.method public static main([Ljava/lang/String;)V
    iconst_5
    invokestatic WideForms/highSlots(I)V
    bipush 0
    invokestatic WideForms/needlessly(I)J
    invokestatic WideForms/show(J)V
    ldc 2147483646
    invokestatic WideForms/needlessly(I)J
    invokestatic WideForms/show(J)V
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
