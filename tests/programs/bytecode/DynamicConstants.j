; Constants that javac never loads: handles, method types and dynamic constants.
.bytecode 61.0
.class public DynamicConstants
.super java/lang/Object

.bootstrap Counted invokestatic DynamicConstants/counted(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;J)J
    40L
.end bootstrap

.bootstrap Null invokestatic java/lang/invoke/ConstantBootstraps/nullConstant(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
.end bootstrap

.method static counted(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;J)J
    aload_1
    invokestatic DynamicConstants/show(Ljava/lang/Object;)V
    lload_3
    lconst_1
    ladd
    lreturn
.end method

.method public static main([Ljava/lang/String;)V
    ldc2_w dynamic answer J Counted
    invokestatic DynamicConstants/show(J)V
    ldc2_w dynamic answer J Counted
    invokestatic DynamicConstants/show(J)V
    ldc dynamic nothing Ljava/lang/String; Null
    invokestatic DynamicConstants/show(Ljava/lang/Object;)V
    ldc methodtype (I[J)V
    invokestatic DynamicConstants/show(Ljava/lang/Object;)V
    ldc methodhandle invokestatic java/lang/Math/max(II)I
    iconst_3
    iconst_4
    invokevirtual java/lang/invoke/MethodHandle/invokeExact(II)I
    invokestatic DynamicConstants/show(I)V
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
