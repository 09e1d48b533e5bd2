.bytecode 53.0
.class module module-info
.module open com.example.shop version "1.2"
    requires mandated java.base
    requires transitive static java.sql version "17"
    exports com/example/api
    opens com/example/model to com.example.orm 'to'
    uses com/example/api/Tax
    provides com/example/api/Tax with com/example/Flat com/example/Stepped
.end module
.package com/example/api
.mainclass com/example/Main
