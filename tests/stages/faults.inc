// The methods that failed checks call.
class Faults
class java/lang/Class
object &error: Faults
method Faults.nullPointer() cold {
    Throw &error
}
method Faults.index(index: int, length: int) cold {
    Throw &error
}
method Faults.divisionByZero() cold {
    Throw &error
}
method Faults.arraySize(length: int) cold {
    Throw &error
}
method Faults.cast(object: java/lang/Object?, class: java/lang/Class) cold {
    Throw &error
}
fault NullPointer Faults.nullPointer
fault Index Faults.index
fault DivisionByZero Faults.divisionByZero
fault ArraySize Faults.arraySize
fault Cast Faults.cast
