; Exception tables that javac never writes.
.bytecode 61.0
.class public OddHandlers
.super java/lang/Object

; The handler lies inside its own range, and catches what it throws until the count runs out.
.method static coversItself(I)I
    .catch java/lang/RuntimeException from Start to End using Handler
    iconst_0
    istore_1
Start:
    new java/lang/IllegalStateException
    dup
    invokespecial java/lang/IllegalStateException/<init>()V
    athrow
Handler:
    iinc 1 1
    iload_1
    iload_0
    if_icmpge End
    athrow
End:
    pop
    iload_1
    ireturn
.end method

; The handler is entered by an exception, by a jump, and by falling into it.
.method static enteredThreeWays(I)Ljava/lang/String;
    .catch java/lang/ArithmeticException from Try to Tried using Handler
Try:
    iconst_1
    iload_0
    idiv
Tried:
    ifeq Fall
    new java/lang/Error
    dup
    invokespecial java/lang/Error/<init>()V
    goto Handler
Fall:
    ldc "not even a Throwable"
Handler:
    invokevirtual java/lang/Object/getClass()Ljava/lang/Class;
    invokevirtual java/lang/Class/getName()Ljava/lang/String;
    areturn
.end method

; Two ranges that overlap without nesting. The first entry of the table wins, not the narrowest.
.method static overlapping(I)I
    .catch java/lang/RuntimeException from Second to End using Later
    .catch java/lang/ArithmeticException from First to Third using Earlier
    iconst_0
    istore_1
First:
    bipush 1
    istore_1
    iconst_1
    iload_0
    bipush 0
    isub
    idiv
    pop
Second:
    bipush 2
    istore_1
    iconst_1
    iload_0
    bipush 1
    isub
    idiv
    pop
Third:
    bipush 3
    istore_1
    iconst_1
    iload_0
    bipush 2
    isub
    idiv
    pop
End:
    iconst_0
    ireturn
Earlier:
    pop
    iinc 1 10
    iload_1
    ireturn
Later:
    pop
    iinc 1 20
    iload_1
    ireturn
.end method

; Exceptions are the only way round this loop, and its handlers come before the code that they cover.
.method static pingPong(I)I
    .catch java/lang/NullPointerException from Ping to PongHandler using PongHandler
    .catch java/lang/NegativeArraySizeException from Pong to End using PingHandler
    iconst_1
    istore_1
    iload_0
    iconst_1
    iand
    ifeq Ping
    goto Pong
PingHandler:
    pop
Ping:
    iinc 1 1
    iinc 0 -1
    iload_0
    ifle End
    aconst_null
    athrow
PongHandler:
    pop
Pong:
    iload_1
    iconst_2
    imul
    istore_1
    iconst_m1
    newarray int
    pop
End:
    iload_1
    ireturn
.end method

; Throwing clears the stack, but the handler sees the locals as the throwing instruction saw them.
.method static clearsTheStack(I)I
    .catch all from Try to Handler using Handler
    ldc2_w 5
    ldc "under the range"
    iconst_1
    istore_1
Try:
    iconst_2
    newarray int
    iconst_2
    istore_1
    dup
    iload_0
    iaload
    iconst_3
    istore_1
    iload_0
    idiv
    iconst_4
    ireturn
Handler:
    pop
    iload_1
    ireturn
.end method

.method public static main([Ljava/lang/String;)V
    bipush 1
    invokestatic OddHandlers/coversItself(I)I
    invokestatic OddHandlers/show(I)V
    bipush 5
    invokestatic OddHandlers/coversItself(I)I
    invokestatic OddHandlers/show(I)V
    bipush 0
    invokestatic OddHandlers/enteredThreeWays(I)Ljava/lang/String;
    invokestatic OddHandlers/show(Ljava/lang/Object;)V
    bipush 1
    invokestatic OddHandlers/enteredThreeWays(I)Ljava/lang/String;
    invokestatic OddHandlers/show(Ljava/lang/Object;)V
    bipush 2
    invokestatic OddHandlers/enteredThreeWays(I)Ljava/lang/String;
    invokestatic OddHandlers/show(Ljava/lang/Object;)V
    bipush 0
    invokestatic OddHandlers/overlapping(I)I
    invokestatic OddHandlers/show(I)V
    bipush 1
    invokestatic OddHandlers/overlapping(I)I
    invokestatic OddHandlers/show(I)V
    bipush 2
    invokestatic OddHandlers/overlapping(I)I
    invokestatic OddHandlers/show(I)V
    bipush 3
    invokestatic OddHandlers/overlapping(I)I
    invokestatic OddHandlers/show(I)V
    bipush 1
    invokestatic OddHandlers/pingPong(I)I
    invokestatic OddHandlers/show(I)V
    bipush 4
    invokestatic OddHandlers/pingPong(I)I
    invokestatic OddHandlers/show(I)V
    bipush 7
    invokestatic OddHandlers/pingPong(I)I
    invokestatic OddHandlers/show(I)V
    bipush 0
    invokestatic OddHandlers/clearsTheStack(I)I
    invokestatic OddHandlers/show(I)V
    bipush 1
    invokestatic OddHandlers/clearsTheStack(I)I
    invokestatic OddHandlers/show(I)V
    bipush 2
    invokestatic OddHandlers/clearsTheStack(I)I
    invokestatic OddHandlers/show(I)V
    return
.end method

.method static show(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.method static show(Ljava/lang/Object;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    return
.end method
