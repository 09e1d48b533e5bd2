.bytecode 61.0
.source Everything.java
.class public final all/Everything
.super java/lang/Record
.implements java/lang/Runnable
.signature "<T:Ljava/lang/Object;>Ljava/lang/Record;Ljava/lang/Runnable;"
.enclosing method all/Outer/make(I)V
.deprecated
.synthetic
.annotation visible Lall/Mark;
    flag Z = 1
    letters [C = 97 98
    big J = -5
    ratio F = 0.5
    exact D = 1.0e-7d
    text s = "a \"b\"\n"
    type c = "[Ljava/lang/String;"
    none [ =
    day e Ljava/time/DayOfWeek; = "MONDAY"
    one @ Lall/Part; = .annotation
        size I = 1
    .end annotation
    many [@ Lall/Part; = .annotation
        size I = 2
    .end annotation
    .annotation
    .end annotation
.end annotation
.annotation invisibletype class_type_parameter_bound 0 1 path array nested wildcard argument 2 Lall/Mark;
.end annotation
.debug "SMAP\nEverything.java\n"
.inner class public static final Part inner all/Everything$Part outer all/Everything
.inner interface abstract inner all/Everything$1
.nesthost all/Outer
.nestmember all/Everything$Part
.permits all/Child
.record
    .component size I
    .component item Ljava/lang/Object;
        .signature "TT;"
    .end component
.end record
.attribute Empty bytes

.field public static final 'from' I = -2147483648
.field static größe J = 9223372036854775807
.field static 'two words' F = +NaN(0xffc00001)
.field static '1st' D = -Infinityd
.field private volatile 0x0100 $text Ljava/lang/String; = "\u0000\ud800 é \ud83d\ude00"
    .deprecated
    .annotation visibletype field Lall/Mark;
    .end annotation
.end field

.method public abstract value(II)I
    .throws java/io/IOException
    .parameter final first
    .parameter mandated
    .annotation visibleparam 2 Lall/Mark;
    .end annotation
    .annotation invisibleparams 1
    .annotation invisibleparam 1 Lall/Mark;
    .end annotation
    .annotation default
        I = 7
    .end annotation
.end method

.method static synchronized 'odd (name)' '(J)V'
    .limit stack 9
    .limit locals 400
    .catch java/lang/Exception from L0 to L1 using L2
    .catch all from L0 to L1 using L2
    .var 0 is 'default' J from L0 to L3
    .var 2 is list Ljava/util/List; signature "Ljava/util/List<TT;>;" from L1 to L3
    .var 3 is item signature "TT;" from L1 to L2
L0:
    .line 10
    new java/lang/Object
    bipush -128
    sipush 32767
    iload 1
    iload_w 1
    iload 300
    iinc 1 -129
    iinc_w 1 1
    ldc 1
    ldc -0.0
    ldc "text"
    ldc [[I
    ldc 'dynamic'
    ldc methodtype (I)V
    ldc methodhandle getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc methodhandle invokestatic interface java/util/List/of()Ljava/util/List;
    ldc2_w 1
    ldc2_w 0.1d
    ldc2_w dynamic answer J B1
    getfield 'all/Everything' 'two words' 'F'
    invokevirtual [I/clone()Ljava/lang/Object;
    invokespecial interface java/lang/Runnable/run()V
    invokestatic 'all/Everything' 'odd (name)' '(J)V'
    invokeinterface java/util/List/get(I)Ljava/lang/Object; 2
    invokedynamic run()Ljava/lang/Runnable; B0
    newarray boolean
    multianewarray [[[I 2
L1:
    .stack
        locals Long
        locals Top
        locals Object java/util/List
        stack Uninitialized L0
    .end stack
    tableswitch -1 0
        L0
        L1
        default : L2
L2:
    .line 9
    .stack use 1 locals
        locals UninitializedThis
        stack Null
        stack Double
    .end stack
    lookupswitch
        -5 : L0
        7 : L2
        default : L1
    .stack use locals
        locals Integer
        locals Float
    .end stack
    goto_w L0
L3:
    .annotation visibletype local 2 from L1 to L3 Lall/Mark;
    .end annotation
    .annotation visibletype catch 1 Lall/Mark;
    .end annotation
    .annotation invisibletype cast L1 0 Lall/Mark;
        part @ Lall/Part; = .annotation
        .end annotation
    .end annotation
.end method

.method static spin()V
    .limit stack 0
    .limit locals 0
    .stack none
L0:
    goto L0
.end method

.bootstrap B0 invokestatic all/Everything/link()Ljava/lang/invoke/CallSite;
    1
    2L
    3.0f
    4.0d
    "five"
    all/Six
    methodhandle newinvokespecial all/Seven/<init>()V
    dynamic eight I B1
.end bootstrap

.bootstrap B1 invokeinterface java/util/function/Supplier/get()Ljava/lang/Object;
.end bootstrap
