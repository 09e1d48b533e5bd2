; Every form of every instruction that rearranges the stack (JVMS 6.5). Each prints the stack from the top.
.bytecode 61.0
.class public StackShuffles
.super java/lang/Object

.method static pop_form1()V
    ldc "pop, form 1"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    iconst_1
    ldc "two"
    pop
    invokestatic StackShuffles/show(I)V
    return
.end method

.method static pop2_form1()V
    ldc "pop2, form 1"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    iconst_1
    ldc "two"
    ldc 3.5
    pop2
    invokestatic StackShuffles/show(I)V
    return
.end method

.method static pop2_form2()V
    ldc "pop2, form 2"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    iconst_1
    ldc2_w 5000000000
    pop2
    invokestatic StackShuffles/show(I)V
    return
.end method

.method static dup_form1()V
    ldc "dup, form 1"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    iconst_1
    dup
    invokestatic StackShuffles/show(I)V
    invokestatic StackShuffles/show(I)V
    return
.end method

.method static dup_x1_form1()V
    ldc "dup_x1, form 1"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    iconst_1
    ldc "two"
    dup_x1
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    invokestatic StackShuffles/show(I)V
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    return
.end method

.method static dup_x2_form1()V
    ldc "dup_x2, form 1"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    iconst_1
    ldc "two"
    ldc 3.5
    dup_x2
    invokestatic StackShuffles/show(F)V
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    invokestatic StackShuffles/show(I)V
    invokestatic StackShuffles/show(F)V
    return
.end method

.method static dup_x2_form2()V
    ldc "dup_x2, form 2"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    ldc2_w 5000000000
    iconst_1
    dup_x2
    invokestatic StackShuffles/show(I)V
    invokestatic StackShuffles/show(J)V
    invokestatic StackShuffles/show(I)V
    return
.end method

.method static dup2_form1()V
    ldc "dup2, form 1"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    iconst_1
    ldc "two"
    dup2
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    invokestatic StackShuffles/show(I)V
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    invokestatic StackShuffles/show(I)V
    return
.end method

.method static dup2_form2()V
    ldc "dup2, form 2"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    ldc2_w 5000000000
    dup2
    invokestatic StackShuffles/show(J)V
    invokestatic StackShuffles/show(J)V
    return
.end method

.method static dup2_x1_form1()V
    ldc "dup2_x1, form 1"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    iconst_1
    ldc "two"
    ldc 3.5
    dup2_x1
    invokestatic StackShuffles/show(F)V
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    invokestatic StackShuffles/show(I)V
    invokestatic StackShuffles/show(F)V
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    return
.end method

.method static dup2_x1_form2()V
    ldc "dup2_x1, form 2"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    iconst_1
    ldc2_w 5000000000
    dup2_x1
    invokestatic StackShuffles/show(J)V
    invokestatic StackShuffles/show(I)V
    invokestatic StackShuffles/show(J)V
    return
.end method

.method static dup2_x2_form1()V
    ldc "dup2_x2, form 1"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    iconst_1
    ldc "two"
    ldc 3.5
    iconst_4
    dup2_x2
    invokestatic StackShuffles/show(I)V
    invokestatic StackShuffles/show(F)V
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    invokestatic StackShuffles/show(I)V
    invokestatic StackShuffles/show(I)V
    invokestatic StackShuffles/show(F)V
    return
.end method

.method static dup2_x2_form2()V
    ldc "dup2_x2, form 2"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    iconst_1
    ldc "two"
    ldc2_w 5000000000
    dup2_x2
    invokestatic StackShuffles/show(J)V
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    invokestatic StackShuffles/show(I)V
    invokestatic StackShuffles/show(J)V
    return
.end method

.method static dup2_x2_form3()V
    ldc "dup2_x2, form 3"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    ldc2_w 5000000000
    iconst_1
    ldc "two"
    dup2_x2
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    invokestatic StackShuffles/show(I)V
    invokestatic StackShuffles/show(J)V
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    invokestatic StackShuffles/show(I)V
    return
.end method

.method static dup2_x2_form4()V
    ldc "dup2_x2, form 4"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    ldc2_w 5000000000
    ldc2_w 6.25
    dup2_x2
    invokestatic StackShuffles/show(D)V
    invokestatic StackShuffles/show(J)V
    invokestatic StackShuffles/show(D)V
    return
.end method

.method static swap_form1()V
    ldc "swap, form 1"
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    iconst_1
    ldc "two"
    swap
    invokestatic StackShuffles/show(I)V
    invokestatic StackShuffles/show(Ljava/lang/Object;)V
    return
.end method

.method public static main([Ljava/lang/String;)V
    invokestatic StackShuffles/pop_form1()V
    invokestatic StackShuffles/pop2_form1()V
    invokestatic StackShuffles/pop2_form2()V
    invokestatic StackShuffles/dup_form1()V
    invokestatic StackShuffles/dup_x1_form1()V
    invokestatic StackShuffles/dup_x2_form1()V
    invokestatic StackShuffles/dup_x2_form2()V
    invokestatic StackShuffles/dup2_form1()V
    invokestatic StackShuffles/dup2_form2()V
    invokestatic StackShuffles/dup2_x1_form1()V
    invokestatic StackShuffles/dup2_x1_form2()V
    invokestatic StackShuffles/dup2_x2_form1()V
    invokestatic StackShuffles/dup2_x2_form2()V
    invokestatic StackShuffles/dup2_x2_form3()V
    invokestatic StackShuffles/dup2_x2_form4()V
    invokestatic StackShuffles/swap_form1()V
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
