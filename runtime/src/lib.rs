//! What a virtual machine owes the JDK's class library, in Java.
